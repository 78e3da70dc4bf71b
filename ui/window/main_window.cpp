#include "ui/window/main_window.h"

#include <QCloseEvent>
#include <QDir>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStatusBar>

#include <utility>

#include "core/version.h"
#include "ui/agreement/engines_page.h"
#include "ui/assurance/assurance_page.h"
#include "ui/bounds/bounds_page.h"
#include "ui/compare/compare_page.h"
#include "ui/document/study_shelves.h"
#include "ui/export/export_page.h"
#include "ui/fit/calibrate_page.h"
#include "ui/fit/fit_page.h"
#include "ui/import/import_page.h"
#include "ui/integrators/integrators_page.h"
#include "ui/lessons/side_pane.h"
#include "ui/lessons/teaching_menus.h"
#include "ui/limits/limits_page.h"
#include "ui/linear/linear_page.h"
#include "ui/pages/page_tabs.h"
#include "ui/search/search_page.h"
#include "ui/sensitivity/sensitivity_page.h"
#include "ui/sizing/sizing_page.h"
#include "ui/support/text.h"
#include "ui/support/widgets.h"
#include "ui/sweep/sweep_page.h"
#include "ui/theme/presentation.h"
#include "ui/theme/theme.h"
#include "ui/tolerance/tolerance_page.h"
#include "ui/tune/tune_page.h"
#include "ui/window/run_page.h"
#include "ui/window/run_toolbar.h"
#include "ui/window/study_files.h"

namespace trundle::ui {
namespace {

constexpr int message_ms = 10'000;

constexpr const char* controls_help = R"(<table cellspacing='5'>
<tr><th align='left'>Playback<td>Space plays and pauses, R replays, comma and full stop step.
<tr><th align='left'>3D view<td>Drag to orbit, scroll to zoom, double-click to reset.
<tr><th align='left'>Charts<td>Drag to move the time cursor, scroll to zoom, Shift-drag to pan,
  double-click to see the whole run.
<tr><th align='left'>Fields<td>Type a number in the unit shown, or with any other: 14 cm, 0,14 m.
<tr><th align='left'>Matrix<td>Click a cell, or move with the arrow keys, to replay its run.
<tr><th align='left'>Pages<td>Ctrl+1 is the run, Ctrl+2 the sweep, and so on; a tab's tip gives
  its keys. Ctrl+Page Down and Ctrl+Page Up step through them all.
<tr><th align='left'>Plots<td>Click a point, bar, cell or path to replay its run, or choose one with
  the arrow keys and press Enter. Scroll to zoom.
<tr><th align='left'>Free&nbsp;drive<td>Steer with the arrow keys or WASD; Q and E move a base
  sideways if it can. Drag from the robot to shove it. R restarts and Esc leaves.
<tr><th align='left'>Draw&nbsp;route<td>Click to add a waypoint, drag to move it, right-click to
  delete it. Scroll to zoom, Shift-drag to pan. Esc leaves.
<tr><th align='left'>Presenting<td>F11 fills the screen, in large type. Esc leaves.
</table>)";

template <class Action>
QAction* add_action(QMenu* menu, const QString& id, const QString& text, const QKeySequence& keys,
                    Action action) {
  QAction* added = menu->addAction(text, keys, menu, std::move(action));
  added->setObjectName(id);
  return added;
}

}  // namespace

MainWindow::MainWindow(const Engines& engines, Study study)
    : workspace_(engines, std::move(study)),
      files_(new StudyFiles(workspace_, *this)),
      pages_(new PageTabs(workspace_.document)),
      run_page_(new RunPage(workspace_)),
      sweep_page_(new SweepPage(workspace_)) {
  pages_->add(PageGroup::simulate, "run", run_page_);
  pages_->add(PageGroup::simulate, "sweep", sweep_page_);
  pages_->add(PageGroup::design, "limits", new LimitsPage(workspace_));
  pages_->add(PageGroup::explore, "qualify", new AssurancePage(workspace_));
  pages_->add(PageGroup::explore, "search", new SearchPage(workspace_));
  pages_->add(PageGroup::explore, "sensitivity", new SensitivityPage(workspace_));
  pages_->add(PageGroup::design, "tune", new TunePage(workspace_));
  pages_->add(PageGroup::explore, "tolerance", new TolerancePage(workspace_));
  pages_->add(PageGroup::simulate, "agreement", new EnginesPage(workspace_));
  pages_->add(PageGroup::explain, "linear", new LinearPage(workspace_));
  pages_->add(PageGroup::explain, "bounds", new BoundsPage(workspace_));
  pages_->add(PageGroup::explain, "integrators", new IntegratorsPage(workspace_));
  pages_->add(PageGroup::design, "size", new SizingPage(workspace_));
  pages_->add(PageGroup::design, "compare", new ComparePage(workspace_));
  auto* import_page = new ImportPage;
  pages_->add(PageGroup::your_robot, "import", import_page);
  import_page->take_drops_on(*this);
  connect(import_page, &ImportPage::study_wanted, this,
          [this](const Study& imported) { files_->replace_study([&] { return imported; }); });
  pages_->add(PageGroup::your_robot, "fit", new FitPage(workspace_));
  pages_->add(PageGroup::your_robot, "calibrate", new CalibratePage(workspace_));
  pages_->add(PageGroup::your_robot, "export", new ExportPage(workspace_));
  setCentralWidget(make_splitter(Qt::Horizontal,
                                 {{new SidePane(workspace_, *files_, *pages_), 21}, {pages_, 79}}));

  auto* toolbar = new RunToolbar(workspace_, *files_);
  addToolBar(toolbar);
  add_file_menu();
  add_edit_menu();
  add_view_menu(*this);
  add_run_menu(*toolbar);
  add_lessons_menu(*this, *files_);
  add_help_menu();
  statusBar()->setSizeGripEnabled(false);
  statusBar()->hide();

  connect(statusBar(), &QStatusBar::messageChanged, this,
          [this](const QString& message) { statusBar()->setVisible(!message.isEmpty()); });
  connect(files_, &StudyFiles::wrote, this, &MainWindow::show_written);
  connect(files_, &StudyFiles::noted, this,
          [this](const QString& message) { statusBar()->showMessage(message, message_ms); });
  connect(run_page_, &RunPage::report_wanted, files_, &StudyFiles::save_report);
  connect(pages_, &PageTabs::export_wanted, files_, &StudyFiles::export_results);
  connect(&workspace_.document, &StudyDocument::file_changed, this, &MainWindow::show_title);
  connect(run_page_, &RunPage::run_drawn, this, [this] {
    // Queued, so that the rest of that frame is painted first.
    if (workspace_.runner.is_current()) {
      QMetaObject::invokeMethod(this, &MainWindow::run_drawn, Qt::QueuedConnection);
    }
  });
  show_title();
  pages_->current().setFocus();
}

MainWindow::~MainWindow() {
  // The widgets point into the workspace, which would otherwise go before them.
  workspace_.document.history().blockSignals(true);
  workspace_.document.blockSignals(true);
  hide();
  delete takeCentralWidget();
}

void MainWindow::show_on_screen() {
  if (!restoreGeometry(QSettings().value("geometry").toByteArray())) {
    // The frame's size is not known until the window is up, so this leaves room for any.
    constexpr QSize frame(16, 56);
    constexpr QSize roomy(1500, 900);
    resize((screen()->availableSize() - frame).boundedTo(roomy));
    if (size() != roomy) setWindowState(Qt::WindowMaximized);
  }
  show();
}

void MainWindow::add_file_menu() {
  QMenu* menu = menuBar()->addMenu("&File");
  QMenu* fresh = menu->addMenu("&New from");
  for (const StudyShelf& shelf : study_shelves()) {
    fresh->addSection(shelf.heading);
    for (const StudyPtr& study : shelf.studies) {
      const QString name = qt(study->source.name);
      add_action(fresh, "new:" + name, name, {}, [this, name] { files_->open_built_in(name); });
    }
  }
  add_action(menu, "open", "&Open…", QKeySequence::Open, [this] { files_->choose_and_open(); });
  QMenu* recent = menu->addMenu("Open &recent");
  recent->setObjectName("recent");
  add_action(menu, "import", "&Import a robot…", {},
             [this] { pages_->findChild<ImportPage*>()->choose_file(); });
  menu->addSeparator();
  add_action(menu, "save", "&Save", QKeySequence::Save, [this] { files_->save(); });
  add_action(menu, "save-as", "Save &as…", QKeySequence::SaveAs, [this] { files_->save_as(); });
  QMenu* exports = menu->addMenu("&Export");
  exports->setObjectName("export");
  menu->addSeparator();
  add_action(menu, "quit", "&Quit", QKeySequence::Quit, [this] { close(); });

  connect(exports, &QMenu::aboutToShow, this, [this, exports] { list_exports(*exports); });
  connect(recent, &QMenu::aboutToShow, this, [this, recent] {
    recent->clear();
    for (const QString& path : StudyFiles::recent()) {
      add_action(recent, path, plain_menu_text(QDir::toNativeSeparators(path)), {},
                 [this, path] { files_->open(path); });
    }
    if (recent->isEmpty()) recent->addAction("None yet")->setEnabled(false);
  });
}

void MainWindow::list_exports(QMenu& menu) {
  menu.clear();
  add_action(&menu, "export:trace", "&Trace as CSV…", {}, [this] {
    files_->export_trace();
  })->setEnabled(workspace_.playback.current() != nullptr);
  add_action(&menu, "export:report", "Qualification &report…", {}, [this] {
    files_->save_report();
  })->setEnabled(workspace_.qualifier.result() != nullptr);
  for (const Export& results : pages_->current().exports()) {
    add_action(&menu, "export:" + results.file, results.title + "…", {},
               [this, results] { files_->export_results(results); });
  }
  menu.addSeparator();
  for (const Picture& picture : pages_->current().pictures()) {
    add_action(&menu, "export:" + picture.title, plain_menu_text(picture.title) + " as PNG or SVG…",
               {}, [this, picture] { files_->export_picture(picture); });
  }
}

void MainWindow::add_edit_menu() {
  QMenu* menu = menuBar()->addMenu("&Edit");
  const QUndoStack& history = workspace_.document.history();
  QAction* undo = history.createUndoAction(menu, "&Undo");
  QAction* redo = history.createRedoAction(menu, "&Redo");
  undo->setShortcuts(QKeySequence::Undo);
  redo->setShortcuts(QKeySequence::Redo);
  undo->setIcon(icon("undo"));
  redo->setIcon(icon("redo"));
  menu->addActions({undo, redo});
}

void MainWindow::add_run_menu(RunToolbar& toolbar) {
  QMenu* menu = menuBar()->addMenu("&Run");
  Playback* playback = &workspace_.playback;
  // These keys are not shortcuts, so that a focused button or field gets them first.
  menu->addAction("&Play or pause\tSpace", this,
                  [playback] { playback->set_playing(!playback->is_playing()); });
  menu->addAction("&Restart\tR", this, &MainWindow::restart);
  menu->addAction("Step &back\t,", this, [playback] { playback->step(-1); });
  menu->addAction("Step &on\t.", this, [playback] { playback->step(1); });
  menu->addSeparator();

  FreeDrive* free_drive = &workspace_.free_drive;
  QAction* drive = add_action(menu, "free-drive", "&Free drive", Qt::Key_F6,
                              [free_drive](bool on) { free_drive->set_on(on); });
  drive->setCheckable(true);
  drive->setIcon(icon("drive"));
  drive->setToolTip("Steer and shove the robot yourself (F6)");
  connect(free_drive, &FreeDrive::state_changed, drive,
          [drive, free_drive] { drive->setChecked(free_drive->is_on()); });

  Qualifier* qualifier = &workspace_.qualifier;
  QAction* qualify = add_action(menu, "qualify", "&Qualify", Qt::Key_F5, [this, qualifier] {
    pages_->show_page("run");
    qualifier->start();
  });
  qualify->setIcon(icon("qualify"));
  qualify->setToolTip("Run every configuration in every scenario (F5)");
  connect(qualifier, &Qualifier::changed, qualify, [qualify, qualifier] {
    qualify->setEnabled(!qualifier->is_running() || qualifier->is_stale());
  });

  QAction* sweep = add_action(menu, "sweep", "&Sweep…", Qt::Key_F7, [this] { sweep_page_->ask(); });
  sweep->setIcon(icon("sweep"));
  sweep->setIconText("Sweep…");
  sweep->setToolTip("Vary parameters or weights, and compare the runs (F7)");

  for (QAction* action : {drive, qualify, sweep}) action->setIconVisibleInMenu(false);
  toolbar.add_command(drive, "outlined");
  toolbar.add_command(sweep, "outlined");
  toolbar.add_command(qualify, "primary");
}

void MainWindow::add_help_menu() {
  QMenu* menu = menuBar()->addMenu("&Help");
  add_action(menu, "controls", "&Keys and mouse", QKeySequence::HelpContents,
             [this] { QMessageBox::about(this, "Keys and mouse", controls_help); });
  add_action(menu, "about", "&About Trundle", {}, [this] {
    QMessageBox::about(this, "About Trundle",
                       "<h3>Trundle " + qt(version()) +
                           "</h3>A simulator for wheeled robots as they really get built.");
  });
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
  Playback& playback = workspace_.playback;
  switch (event->key()) {
    case Qt::Key_Space:
      playback.set_playing(!playback.is_playing());
      break;
    case Qt::Key_Comma:
      playback.step(-1);
      break;
    case Qt::Key_Period:
      playback.step(1);
      break;
    case Qt::Key_R:
      restart();
      break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
      // A field has taken its number, and would otherwise keep the steering keys.
      if (workspace_.free_drive.is_on()) pages_->currentWidget()->setFocus();
      break;
    case Qt::Key_Escape:
      if (!workspace_.free_drive.is_on()) Presentation::instance().set_on(false);
      workspace_.free_drive.set_on(false);
      break;
    default:
      QMainWindow::keyPressEvent(event);
  }
}

void MainWindow::closeEvent(QCloseEvent* event) {
  event->setAccepted(files_->may_discard());
  if (event->isAccepted() && !is_presenting()) QSettings().setValue("geometry", saveGeometry());
}

void MainWindow::restart() {
  workspace_.free_drive.restart();
  workspace_.playback.replay();
}

void MainWindow::show_title() {
  setWindowTitle(workspace_.document.title() + "[*] — Trundle");
  setWindowModified(workspace_.document.is_modified());
}

void MainWindow::show_written(const QString& path) {
  statusBar()->showMessage("Saved " + QDir::toNativeSeparators(path), message_ms);
}

}  // namespace trundle::ui
