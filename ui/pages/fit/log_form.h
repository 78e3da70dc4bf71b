#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QPointer>

#include <filesystem>
#include <vector>

#include "core/analysis/fit/source.h"
#include "core/analysis/options.h"
#include "core/report/table.h"
#include "ui/document/workspace.h"
#include "ui/pages/fit/column_step.h"
#include "ui/pages/widget_list.h"
#include "ui/widgets/widgets.h"

namespace trundle::ui {

class RecordingDialog;

/// Asks for files that a robot wrote. Gives none if the user cancels.
std::vector<std::filesystem::path> ask_for_logs(QWidget* parent, const QString& title);
/// "a.csv", or "a.csv and 9 more".
QString names_of(const std::vector<std::filesystem::path>& files);

/// The steps before a fit: the logs, what their columns hold, what to fit, and what the robot met.
class LogForm : public WidgetList {
  Q_OBJECT

 public:
  LogForm(StudyDocument& document, Notice& refusal);
  /// This one can also record a log.
  LogForm(Workspace& workspace, Notice& refusal);

  /// The same as the options of `fit`. Throws InputError.
  Arguments arguments() const;
  /// Which decides the usual parameters. With none, the columns do.
  void set_source(std::optional<FitSource> source);

 signals:
  /// With a table of the first log's top rows or topics, or a sentence.
  void logs_chosen(const trundle::Table& preview);

 private:
  void take_logs(const std::vector<std::filesystem::path>& files);
  void show_logs(const std::vector<std::filesystem::path>& files,
                 const std::vector<LogLayout>& layouts);
  void refuse(const QString& message);
  void record(Workspace& workspace);
  void show_parameters();
  /// Ticks what these columns usually show, unless the user has chosen.
  void tick_usual();

  const StudyDocument* document_;
  Notice* refusal_;
  QLabel* names_;
  QHBoxLayout* sources_ = nullptr;
  ColumnStep* column_step_;
  QWidget* parameter_step_;
  QComboBox* scenario_;
  std::vector<std::filesystem::path> files_;
  std::vector<std::pair<std::size_t, QCheckBox*>> ticks_;
  std::optional<FitSource> source_;
  bool are_ticks_chosen_ = false;
  QPointer<RecordingDialog> recorder_;
  Worker reader_;
};

}  // namespace trundle::ui
