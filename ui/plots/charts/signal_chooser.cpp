#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

#include <algorithm>

#include "core/charts/samples.h"
#include "core/report/words.h"
#include "core/study/input_error.h"
#include "core/study/signals.h"
#include "ui/plots/charts/chart_parts.h"
#include "ui/plots/charts/chart_plot.h"
#include "ui/plots/plot_view.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/theme.h"
#include "ui/widgets/widgets.h"

namespace trundle::ui {
namespace {

constexpr int channel_role = Qt::UserRole;
constexpr int column_role = Qt::UserRole + 1;

/// Empty for a signal that changes in this run.
QString idleness(const Trace& trace, std::size_t channel) {
  const Span values = extent(samples_of(trace, channel, {0, HUGE_VAL}), &PlotPoint::y);
  if (values.low > values.high) return " — not in this run";
  return values.low == values.high ? " — constant" : "";
}

class SignalChooser : public QDialog {
 public:
  explicit SignalChooser(ChartStack& charts)
      : QDialog(&charts), charts_(&charts), model_(charts.model()) {
    setObjectName("signal-chooser");
    setWindowTitle("Chart any signal");
    search_->setObjectName("signal-search");
    search_->setAccessibleName("Search the signals");
    search_->setPlaceholderText("Search, such as “left” or “pitch”");
    search_->setClearButtonEnabled(true);
    list_->setObjectName("signals");
    list_->setAccessibleName("Signals");
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // In the order of RunChart::Kind.
    kind_->addItems({"Against time", "Against another signal", "As a spectrum"});
    kind_->setAccessibleName("Draw");
    across_->setAccessibleName("Against");
    across_->setMaxVisibleItems(20);
    preview_->setMinimumSize(520, 340);
    lay_out();
    list_->ensurePolished();  // or its rows would lack their padding
    list_signals(charts.playback().current()->trace);
    tick_by_names();

    connect(search_, &QLineEdit::textChanged, this, &SignalChooser::filter);
    connect(list_, &QListWidget::itemChanged, this, &SignalChooser::follow_choice);
    for (const QComboBox* box : {kind_, across_})
      connect(box, &QComboBox::currentIndexChanged, this, &SignalChooser::follow_choice);
    connect(&charts.playback(), &Playback::run_changed, this, &SignalChooser::follow_choice);
    follow_choice();
  }

 private:
  /// By name, with those that say nothing in this run at the end.
  void list_signals(const Trace& trace) {
    std::vector<std::tuple<bool, QString, std::size_t>> rows;
    for (std::size_t i = channel::time + 1; i < model_->channels.size(); ++i) {
      const TraceSignal signal = trace_signal(model_->channels[i]);
      const QString idle = idleness(trace, i);
      rows.emplace_back(!idle.isEmpty(), qt(with_unit(signal.label, signal.unit)) + idle, i);
    }
    std::ranges::sort(rows);
    for (const auto& [is_idle, text, channel] : rows) {
      auto* item = new QListWidgetItem(text, list_);
      item->setCheckState(Qt::Unchecked);
      item->setData(channel_role, qulonglong{channel});
      item->setData(column_role, qt(model_->channels[channel]));
      item->setToolTip(plain_tip("In the trace: " + qt(model_->channels[channel])));
      if (is_idle) item->setForeground(colour::muted);
      across_->addItem(text, qulonglong{channel});
    }
  }

  void lay_out() {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(add_, QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this] {
      if (charts_->model() == model_) charts_->add(wanted_);
      accept();
    });
    auto* how = new QHBoxLayout;
    how->addWidget(kind_);
    how->addWidget(across_);
    how->addStretch();
    auto* grid = new QGridLayout(this);
    grid->setColumnMinimumWidth(0, 320);
    grid->setColumnStretch(1, 1);
    grid->addWidget(search_, 0, 0);
    grid->addWidget(list_, 1, 0, 2, 1);
    grid->addLayout(how, 0, 1);
    grid->addWidget(preview_, 1, 1);
    grid->addWidget(note_, 2, 1);
    grid->addWidget(buttons, 3, 0, 1, 2);
    resize(940, 520);
  }

  /// A click on a name then does what a click on its box does.
  void tick_by_names() {
    // A press on the box itself is not announced, but the change that it makes is.
    connect(list_, &QListWidget::itemPressed, this, [this] { is_name_pressed_ = true; });
    connect(list_, &QListWidget::itemChanged, this, [this] { is_name_pressed_ = false; });
    connect(list_, &QListWidget::itemClicked, this, [this](QListWidgetItem* item) {
      if (is_name_pressed_)
        item->setCheckState(item->checkState() == Qt::Checked ? Qt::Unchecked : Qt::Checked);
    });
  }

  /// A ticked signal stays in sight.
  void filter() {
    const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
    for (int i = 0; i < list_->count(); ++i) {
      QListWidgetItem* item = list_->item(i);
      const QString names = item->text() + ' ' + item->data(column_role).toString();
      const bool is_found = std::ranges::all_of(
          words, [&](const QString& word) { return names.contains(word, Qt::CaseInsensitive); });
      item->setHidden(!is_found && item->checkState() != Qt::Checked);
    }
  }

  std::vector<std::size_t> ticked() const {
    std::vector<std::size_t> channels;
    for (int i = 0; i < list_->count(); ++i) {
      if (list_->item(i)->checkState() == Qt::Checked)
        channels.push_back(list_->item(i)->data(channel_role).toULongLong());
    }
    std::ranges::sort(channels);
    return channels;
  }

  void follow_choice() {
    if (charts_->model() != model_) return reject();
    const auto kind = static_cast<RunChart::Kind>(kind_->currentIndex());
    across_->setVisible(kind == RunChart::Kind::against);
    try {
      wanted_ = signal_charts(*model_, ticked(), kind, across_->currentData().toULongLong());
      ChartLayout all = charts_->chosen();
      add_charts(all, wanted_);
      note_->setText(wanted_.size() > 1
                         ? "Signals in different units get a chart each. This is the "
                           "first of " +
                               QString::number(wanted_.size()) + '.'
                         : "");
    } catch (const InputError& error) {
      wanted_.clear();
      note_->setText(qt(as_sentence(error.what())));
    }
    add_->setEnabled(!wanted_.empty());
    Plot plot;
    plot.if_empty = "Tick one signal or several";
    if (!wanted_.empty()) plot = charts_->plot_of(wanted_.front());
    preview_->show_plot(std::move(plot));
  }

  ChartStack* charts_;
  const Model* model_;
  std::vector<RunChart> wanted_;
  bool is_name_pressed_ = false;
  QLineEdit* search_ = new QLineEdit;
  QListWidget* list_ = new QListWidget;
  QComboBox* kind_ = make_combo("chart-kind");
  QComboBox* across_ = make_combo("chart-across");
  PlotView* preview_ = new PlotView("chart-preview");
  QLabel* note_ = make_label({}, "muted", "chart-note");
  QPushButton* add_ = make_button("Add", "accept-chart", "primary");
};

}  // namespace

/// A dialog that makes charts from any columns of the trace.
void open_signal_chooser(ChartStack& charts) {
  if (charts.model() == nullptr) return;
  auto* dialog = new SignalChooser(charts);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->open();
}

}  // namespace trundle::ui
