#pragma once

#include <QMainWindow>
#include <QMenuBar>

#include <utility>

class QUndoStack;

namespace trundle::ui {

class Exporter;
class PageTabs;
class Recovery;
class StudyDocument;
class StudyFiles;
class WindowLayout;
struct Workspace;

void add_file_menu(QMainWindow& window, Workspace& workspace, PageTabs& pages, StudyFiles& files,
                   Exporter& exporter, Recovery& recovery);
void add_edit_menu(QMainWindow& window, const QUndoStack& history);
/// Its presentation mode also fills the screen with `window`.
void add_view_menu(QMainWindow& window, const QWidget& side, PageTabs& pages, WindowLayout& layout);
/// Its chief commands go on the toolbar too.
void add_run_menu(QMainWindow& window, Workspace& workspace, PageTabs& pages, QToolBar& toolbar);
void add_lessons_menu(QMainWindow& window, StudyFiles& files, const StudyDocument& document);
void add_help_menu(QMainWindow& window, const PageTabs& pages);

/// What Run ▸ Restart does, to a free drive or a recorded run.
void restart_run(Workspace& workspace);

template <class Action>
QAction* add_action(QMenu* menu, const QString& id, const QString& text, const QKeySequence& keys,
                    Action action) {
  QAction* added = menu->addAction(text, keys, menu, std::move(action));
  added->setObjectName(id);
  return added;
}

}  // namespace trundle::ui
