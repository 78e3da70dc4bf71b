#include <QGridLayout>
#include <QPushButton>
#include <QToolButton>

#include "core/study/names.h"
#include "core/study/signals.h"
#include "ui/plots/charts/chart_parts.h"
#include "ui/plots/charts/overlays.h"
#include "ui/plots/qt_pens.h"
#include "ui/widgets/number_box.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/presentation.h"
#include "ui/widgets/theme/theme.h"
#include "ui/widgets/widgets.h"

namespace trundle::ui {
namespace {

constexpr int name_width = 104;

/// One overlay's colour, name, shift and notes.
class OverlayRow : public QWidget {
 public:
  explicit OverlayRow(ChartStack& charts) : charts_(&charts) {
    QToolButton* remove = make_icon_button("remove", "Remove this overlay", "remove-overlay");
    name_->setWordWrap(false);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 1, 6, 1);
    follow_presentation(this, [this] {
      name_->setFixedWidth(type_scaled(name_width));
      shift_->setFixedWidth(type_scaled(88));
    });
    row->addWidget(swatch_);
    row->addWidget(name_);
    row->addWidget(new QLabel("later by"));
    row->addWidget(shift_);
    row->addWidget(notes_, 1);
    row->addWidget(more_);
    row->addWidget(remove);
    Overlays* overlays = &charts.overlays();
    connect(shift_, &QDoubleSpinBox::valueChanged, this,
            [this, overlays](double seconds) { overlays->set_shift(shown_, seconds); });
    connect(remove, &QToolButton::clicked, this,
            [this, overlays] { overlays->remove(std::string(shown_)); });
    connect(more_, &QPushButton::clicked, this, [this] {
      if (charts_->model() != nullptr) charts_->add(signal_charts(*charts_->model(), uncharted_));
    });
  }

  void show_overlay(const Overlay& overlay) {
    shown_ = overlay.name;
    name_->setText(
        QFontMetrics(bold_font()).elidedText(qt(shown_), Qt::ElideMiddle, type_scaled(name_width)));
    name_->setToolTip(plain_tip(qt(shown_)));
    QPixmap swatch(14, 3);
    swatch.fill(qt(overlay_colour(charts_->overlays().all(), overlay)));
    swatch_->setPixmap(swatch);
    const QSignalBlocker blocker(shift_);
    shift_->setValue(overlay.shift);
    notes_->setText(as_lines(overlay.notes).replace('\n', ' '));

    uncharted_.clear();
    if (charts_->model() != nullptr)
      uncharted_ = uncharted_channels(*charts_->model(), charts_->chosen(), overlay);
    std::vector<std::string> labels(uncharted_.size());
    std::ranges::transform(uncharted_, labels.begin(), [this](std::size_t channel) {
      return trace_signal(charts_->model()->channels[channel]).label;
    });
    more_->setText("Chart " + (labels.size() == 1 ? "its " + qt(labels[0])
                                                  : counted(labels.size(), "more signal")));
    more_->setToolTip(plain_tip("No chart shows its " + qt(joined_with_and(labels))));
    more_->setVisible(!labels.empty());
  }

 private:
  ChartStack* charts_;
  std::string shown_;
  std::vector<std::size_t> uncharted_;
  QLabel* swatch_ = new QLabel;
  QLabel* name_ = make_label({}, "heading", "overlay-name");
  QDoubleSpinBox* shift_ = make_number_box("overlay-shift", overlay_shift, 0.01, 3);
  QLabel* notes_ = make_label({}, "muted", "overlay-notes");
  QPushButton* more_ = make_button({}, "chart-overlay");
};

}  // namespace

/// A row for each overlay, and why one was refused. With neither, it takes no room.
QWidget* make_overlay_bar(ChartStack& charts) {
  auto* refusal = new Notice("error", "overlay-refusal");
  QWidget* bar = make_column({refusal});
  std::vector<OverlayRow*> rows(most_overlays);
  for (OverlayRow*& row : rows) {
    row = new OverlayRow(charts);
    bar->layout()->addWidget(row);
    row->hide();
  }
  const Overlays* overlays = &charts.overlays();
  const auto follow = [rows, overlays, refusal] {
    refusal->say({});
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (i < overlays->all().size()) rows[i]->show_overlay(overlays->all()[i]);
      rows[i]->setVisible(i < overlays->all().size());
    }
  };
  QObject::connect(overlays, &Overlays::listed, bar, follow);
  QObject::connect(&charts, &ChartStack::chosen_changed, bar, follow);
  QObject::connect(&charts.playback(), &Playback::run_changed, bar,
                   [refusal] { refusal->say({}); });
  QObject::connect(overlays, &Overlays::refused, bar,
                   [refusal](const QString& reason) { refusal->say("Not overlaid: " + reason); });
  return bar;
}

}  // namespace trundle::ui
