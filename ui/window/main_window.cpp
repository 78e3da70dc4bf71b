#include "ui/window/main_window.h"

#include <QCloseEvent>
#include <QDir>
#include <QStatusBar>

#include "core/study/lesson.h"
#include "ui/pages/import/import_page.h"
#include "ui/plots/charts/chart_stack.h"
#include "ui/widgets/splitter.h"
#include "ui/widgets/theme/presentation.h"
#include "ui/window/exporter.h"
#include "ui/window/menus.h"
#include "ui/window/recovery.h"
#include "ui/window/study_files.h"
#include "ui/window/window_layout.h"
#include "ui/window/window_parts.h"

namespace trundle::ui {

MainWindow::MainWindow(const Engines& engines, Study study)
    : workspace_(engines, std::move(study)),
      files_(new StudyFiles(workspace_.document, *this)),
      recovery_(new Recovery(workspace_.document, *files_, *this)),
      exporter_(new Exporter(workspace_, *this)),
      pages_(make_pages(workspace_)) {
  QWidget* side = make_side_pane(workspace_, *files_, *pages_);
  setCentralWidget(new Splitter(Qt::Horizontal, {{side, 21}, {pages_->under_groups(), 79}}));
  layout_ = new WindowLayout(*this, *pages_);
  QToolBar* toolbar = make_run_toolbar(workspace_, *files_);
  addToolBar(toolbar);
  add_file_menu(*this, workspace_, *pages_, *files_, *exporter_, *recovery_);
  add_edit_menu(*this, workspace_.document.history());
  add_view_menu(*this, *side, *pages_, *layout_);
  add_run_menu(*this, workspace_, *pages_, *toolbar);
  add_lessons_menu(*this, *files_, workspace_.document);
  add_help_menu(*this, *pages_);
  add_status_line();
  connect_pages();

  connect(&workspace_.document, &StudyDocument::file_changed, this, &MainWindow::show_title);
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
  layout_->restore();
  if (!workspace_.document.study().tables.find<Lesson>())
    layout_->restore_page();  // a lesson names its own
  pages_->current().setFocus();
  show();
  QMetaObject::invokeMethod(
      recovery_, [this] { recovery_->offer(); }, Qt::QueuedConnection);
}

void MainWindow::add_status_line() {
  constexpr int reading_ms = 10'000;
  setStatusBar(make_status_line());
  const auto say = [this](const QString& news) { statusBar()->showMessage(news, reading_ms); };
  const auto say_saved = [say](const QString& path) {
    say("Saved " + QDir::toNativeSeparators(path));
  };
  connect(files_, &StudyFiles::wrote, statusBar(), say_saved);
  connect(exporter_, &Exporter::wrote, statusBar(), say_saved);
  connect(files_, &StudyFiles::noted, statusBar(), say);
}

void MainWindow::connect_pages() {
  connect(pages_, &PageTabs::export_wanted, exporter_, &Exporter::export_results);

  auto* import_page = pages_->findChild<ImportPage*>();
  import_page->take_drops_on(*this);
  connect(import_page, &ImportPage::study_wanted, files_, &StudyFiles::open_unsaved);

  connect(pages_->findChild<ChartStack*>(), &ChartStack::run_drawn, this, [this] {
    // Queued, so that the rest of that frame is painted first.
    if (workspace_.runner.is_current()) {
      QMetaObject::invokeMethod(this, &MainWindow::run_drawn, Qt::QueuedConnection);
    }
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
      restart_run(workspace_);
      break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
      // A field has taken its number, and would otherwise keep the steering keys.
      if (workspace_.free_drive.is_on()) pages_->current().setFocus();
      break;
    case Qt::Key_Escape:
      if (!workspace_.free_drive.is_on()) set_presenting(false);
      workspace_.free_drive.set_on(false);
      break;
    default:
      QMainWindow::keyPressEvent(event);
  }
}

void MainWindow::closeEvent(QCloseEvent* event) {
  event->setAccepted(files_->may_discard());
  if (!event->isAccepted()) return;
  recovery_->discard_own_draft();
  layout_->save();
}

void MainWindow::show_title() {
  // Qt puts its mark of unsaved changes in place of any "[*]" that is not doubled.
  setWindowTitle(workspace_.document.title().replace("[*]", "[*][*]") + "[*] — Trundle");
  setWindowModified(workspace_.document.is_modified());
}

}  // namespace trundle::ui
