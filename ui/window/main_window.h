#pragma once

#include <QMainWindow>

#include "ui/document/workspace.h"

class QTabWidget;

namespace trundle::ui {

class Page;
class RunToolbar;
class StudyFiles;

/// Editors at the left, pages in the middle and the qualification at the right.
class MainWindow : public QMainWindow {
  Q_OBJECT
 public:
  /// `engines` must outlive the window.
  MainWindow(const Engines& engines, Study study);
  ~MainWindow() override;

  Workspace& workspace() { return workspace_; }
  /// Takes ownership. Tabs appear with the second page.
  void add_page(Page* page);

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
  QTabWidget* pages_;
};

}  // namespace trundle::ui
