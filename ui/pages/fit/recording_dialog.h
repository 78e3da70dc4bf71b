#pragma once

#include <QDialog>
#include <QTimer>

#include <array>

#include "ui/document/workspace.h"
#include "ui/pages/fit/serial_recorder.h"
#include "ui/plots/plot_view.h"
#include "ui/widgets/widgets.h"

namespace trundle::ui {

/// Records a log from a serial port, and draws it over the envelope of the scenario on show.
/// Closing it stops the recording, and keeps it.
class RecordingDialog : public QDialog {
  Q_OBJECT

 public:
  RecordingDialog(Workspace& workspace, QWidget* parent);

 signals:
  void saved(const QString& file);

 protected:
  void showEvent(QShowEvent* event) override;
  void reject() override;

 private:
  void lay_out();
  void list_ports();
  void list_scenarios();
  void start();
  void stop();
  void save();
  void refresh();
  /// Of the recording so far. `why_not` says what keeps it from being drawn.
  QString status(const QString& why_not) const;

  Workspace* workspace_;
  SerialRecorder recorder_;
  bool is_saved_ = true;
  QTimer redraw_;
  QComboBox* port_ = make_combo("serial-port");
  QComboBox* baud_rate_ = make_combo("baud-rate");
  QComboBox* scenario_ = make_combo("recording-scenario");
  QPushButton* record_ = make_button("Record", "toggle-recording", "primary");
  QPushButton* save_ = make_button("Save as a log…", "save-recording");
  Notice* problem_ = new Notice("error", "recording-problem");
  QLabel* status_ = make_label({}, "muted", "recording-status");
  std::array<PlotView*, 3> plots_{new PlotView("recording-1"), new PlotView("recording-2"),
                                  new PlotView("recording-3")};
};

}  // namespace trundle::ui
