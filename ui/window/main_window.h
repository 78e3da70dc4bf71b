#pragma once

#include <QMainWindow>

#include "ui/document/workspace.h"

namespace trundle::ui {

class PageTabs;
class RunPage;
class RunToolbar;
class StudyFiles;
class SweepPage;

/// Editors at the left, and pages to the right of them.
class MainWindow : public QMainWindow {
  Q_OBJECT
 public:
  /// `engines` must outlive the window.
  MainWindow(const Engines& engines, Study study);
  ~MainWindow() override;

  Workspace& workspace() { return workspace_; }
  /// Shows it where it was last closed, or else at a size that fits the screen.
  void show_on_screen();

 signals:
  /// The run that answers the latest edit or choice is on the screen.
  void run_drawn();

 protected:
  void closeEvent(QCloseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void add_file_menu();
  void add_edit_menu();
  void add_run_menu(RunToolbar& toolbar);
  void add_help_menu();
  void list_exports(QMenu& menu);
  void restart();
  void show_title();
  void show_written(const QString& path);

  Workspace workspace_;
  StudyFiles* files_;
  PageTabs* pages_;
  RunPage* run_page_;
  SweepPage* sweep_page_;
};

}  // namespace trundle::ui
