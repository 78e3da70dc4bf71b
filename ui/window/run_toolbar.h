#pragma once

#include <QToolBar>

#include "ui/document/workspace.h"

class QComboBox;

namespace trundle::ui {

class StudyFiles;

/// Chooses what runs: the study, the scenario, the configuration and the engine.
class RunToolbar : public QToolBar {
 public:
  RunToolbar(Workspace& workspace, StudyFiles& files);
  /// Adds a button at the right, with its text showing.
  void add_command(QAction* action, const char* role);

 private:
  QComboBox* add_list(const QString& label, int letters, const QString& tip);
  void list_studies();
  void list_runs();
  void open_study(int index);

  const StudyDocument* document_;
  Selection* selection_;
  StudyFiles* files_;
  QComboBox* studies_;
  QComboBox* scenarios_;
  QComboBox* configurations_;
  QComboBox* engines_;
};

}  // namespace trundle::ui
