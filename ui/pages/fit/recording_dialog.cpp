#include "ui/pages/fit/recording_dialog.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDateTime>
#include <QIntValidator>
#include <QLineEdit>
#include <QPushButton>

#include "core/charts/log_overlay.h"
#include "core/files/files.h"
#include "core/study/input_error.h"
#include "ui/pages/fit/recording_plots.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"

namespace trundle::ui {
namespace {

constexpr int least_redraw_ms = 100;

}  // namespace

RecordingDialog::RecordingDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent), workspace_(&workspace) {
  setObjectName("recording-dialog");
  setWindowTitle("Record from a serial port");
  resize(860, 600);
  port_->setEditable(true);
  port_->lineEdit()->setPlaceholderText("such as /dev/ttyACM0");
  baud_rate_->setEditable(true);
  baud_rate_->addItems({"9600", "19200", "38400", "57600", "115200", "230400", "460800", "921600"});
  baud_rate_->setValidator(new QIntValidator(50, 12'000'000, this));
  baud_rate_->setCurrentText(QSettings().value("serial/baud", "115200").toString());
  scenario_->setToolTip("The scenario whose envelope is drawn; have the robot do the same");
  lay_out();

  connect(record_, &QPushButton::clicked, this, [this] { recorder_.is_on() ? stop() : start(); });
  connect(save_, &QPushButton::clicked, this, &RecordingDialog::save);
  connect(scenario_, &QComboBox::textActivated, this, [this](const QString& name) {
    workspace_->selection.select_scenario(name.toStdString());
  });
  connect(&workspace.selection, &Selection::chosen, this, &RecordingDialog::list_scenarios);
  connect(&workspace.envelope, &LiveEnvelope::changed, this, &RecordingDialog::refresh);
  connect(&redraw_, &QTimer::timeout, this, &RecordingDialog::refresh);
  connect(&recorder_, &SerialRecorder::broke_off, this, [this](const QString& why) {
    stop();
    problem_->say(why);
  });
}

void RecordingDialog::lay_out() {
  auto* settings = new QHBoxLayout;
  for (const auto& [caption, list] :
       {std::pair{"Port", port_}, {"Baud rate", baud_rate_}, {"Compare with", scenario_}}) {
    list->setAccessibleName(caption);
    list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    list->setMinimumContentsLength(8);
    QLabel* label = make_label(caption);
    label->setWordWrap(false);
    settings->addWidget(label);
    settings->addWidget(list, list == baud_rate_ ? 0 : 1);
  }
  settings->addWidget(record_);
  status_->setWordWrap(false);
  status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* ending = new QHBoxLayout;
  ending->addWidget(status_, 1);
  ending->addWidget(save_);

  auto* column = new QVBoxLayout(this);
  column->addLayout(settings);
  column->addWidget(problem_);
  for (PlotView* plot : plots_) column->addWidget(plot, 1);
  column->addLayout(ending);
}

void RecordingDialog::showEvent(QShowEvent* event) {
  QDialog::showEvent(event);
  list_ports();
  list_scenarios();
  refresh();
}

void RecordingDialog::reject() {
  stop();
  QDialog::reject();
}

void RecordingDialog::list_ports() {
  const QString typed = port_->currentText();
  const QStringList names = serial_port_names();
  port_->clear();
  port_->addItems(names);
  const QString last = QSettings().value("serial/port").toString();
  if (!typed.isEmpty() || names.contains(last))
    port_->setCurrentText(typed.isEmpty() ? last : typed);
}

void RecordingDialog::list_scenarios() {
  scenario_->clear();
  for (const Scenario& each : workspace_->document.study().scenarios)
    scenario_->addItem(qt(each.name));
  const QString shown = qt(workspace_->selection.subject().scenario.name);
  if (scenario_->findText(shown) < 0) scenario_->addItem(shown);
  scenario_->setCurrentText(shown);
}

void RecordingDialog::start() {
  if (!is_saved_ && recorder_.table().rows() > 1 &&
      ask(this, "Discard the last recording?", "It has not been saved.",
          QMessageBox::Discard | QMessageBox::Cancel) != QMessageBox::Discard)
    return;
  const QString port = port_->currentText().trimmed();
  try {
    if (port.isEmpty() && has_serial_ports())
      throw InputError("Plug the board in, and choose its port.");
    if (!baud_rate_->lineEdit()->hasAcceptableInput())
      throw InputError("Give the baud rate that the board prints at, such as 115200.");
    recorder_.start(port, locale().toInt(baud_rate_->currentText()));
    QSettings().setValue("serial/port", port);
    QSettings().setValue("serial/baud", baud_rate_->currentText());
    is_saved_ = false;
    problem_->say({});
    redraw_.start(least_redraw_ms);
  } catch (const InputError& error) {
    list_ports();
    problem_->say(qt(error.what()));
  }
  refresh();
}

void RecordingDialog::stop() {
  recorder_.stop();
  redraw_.stop();
  refresh();
}

void RecordingDialog::save() {
  stop();
  const QString name = QDateTime::currentDateTime().toString("'recording-'yyyy-MM-dd-HHmmss'.csv'");
  const QString file = ask_where(this, "Save the recording", name, {"Log (*.csv)"});
  if (file.isEmpty() || !attempt(this, "The recording could not be saved.", [&] {
        write_file(path_from(file.toStdString()), recorder_.table().as_csv());
      }))
    return;
  is_saved_ = true;
  accept();
  emit saved(file);
}

QString RecordingDialog::status(const QString& why_not) const {
  const std::size_t rows = recorder_.table().rows();
  if (rows > 0) {
    return counted(rows, "row") + ". " +
           (why_not.isEmpty() || rows < 10 ? "Latest: " + recorder_.last_line().left(200)
                                           : "Nothing is drawn: " + why_not + '.');
  }
  if (recorder_.bytes() == 0) {
    return recorder_.is_on() ? "Waiting for the board to print…"
                             : "Have the board print lines such as time:20,cmd_v:0.3,speed:0.12";
  }
  return recorder_.last_line().isEmpty()
             ? "What arrives is not lines of text. Is the baud rate right?"
             : "No numbers yet. Latest: " + recorder_.last_line().left(200);
}

void RecordingDialog::refresh() {
  if (!isVisible()) return;
  QElapsedTimer spent;
  spent.start();
  const Model& model = *workspace_->document.study().model;
  std::optional<Overlay> recording;
  QString why_not;
  try {
    if (recorder_.table().rows() > 1)
      recording = overlay_from(model, recorder_.table().layout("recording"), "recording");
  } catch (const InputError& error) {
    why_not = qt(error.cause());
  }
  const ShownSpreadPtr& spread = workspace_->envelope.present().spread;
  const bool is_of_model = spread && spread->study->model->name == model.name;
  std::vector<Plot> plots = recording_plots(model, recording ? &*recording : nullptr,
                                            is_of_model ? spread.get() : nullptr);
  for (std::size_t i = 0; i < plots_.size(); ++i) {
    plots_.at(i)->setVisible(i < plots.size());
    plots_.at(i)->follow_plot(i < plots.size() ? std::move(plots[i]) : Plot());
  }
  status_->setText(status(why_not));
  record_->setText(recorder_.is_on() ? "Stop" : "Record");
  for (QComboBox* list : {port_, baud_rate_}) list->setEnabled(!recorder_.is_on());
  save_->setEnabled(recorder_.table().rows() > 1);
  // A long recording is drawn less often, so that the port is still read in time.
  redraw_.setInterval(std::max(least_redraw_ms, 10 * static_cast<int>(spent.elapsed())));
}

}  // namespace trundle::ui
