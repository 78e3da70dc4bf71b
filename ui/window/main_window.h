#pragma once

#include <QMainWindow>

#include "ui/document/workspace.h"

namespace trundle::ui {

class Exporter;
class PageTabs;
class Recovery;
class StudyFiles;
class WindowLayout;

/// Editors at the left, and pages to the right of them.
class MainWindow : public QMainWindow {
  Q_OBJECT
 public:
  /// `engines` must outlive the window.
  MainWindow(const Engines& engines, Study study);
  ~MainWindow() override;

  Workspace& workspace() { return workspace_; }
  /// Shows it as it was last closed, and offers back any work that a killed window left.
  void show_on_screen();

 signals:
  /// The run that answers the latest edit or choice is on the screen.
  void run_drawn();

 protected:
  void closeEvent(QCloseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void add_status_line();
  void connect_pages();
  void show_title();

  Workspace workspace_;
  StudyFiles* files_;
  Recovery* recovery_;
  Exporter* exporter_;
  PageTabs* pages_;
  WindowLayout* layout_ = nullptr;
};

}  // namespace trundle::ui
