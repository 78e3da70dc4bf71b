#include "tests/ui/support/random_walk.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSlider>
#include <QTabBar>
#include <QTest>
#include <QToolButton>

#include <array>
#include <utility>

#include "ui/pages/page_tabs.h"
#include "ui/window/study_files.h"

namespace trundle::ui {

RandomWalk::RandomWalk(MainWindow& window, const QString& folder, QStringList studies,
                       unsigned seed)
    : window_(&window), folder_(folder), studies_(std::move(studies)), random_(seed) {
  // Queued, because one answer may open another dialog, and a timer does not interrupt itself.
  QObject::connect(
      &dialog_poll_, &QTimer::timeout, &dialog_poll_, [this] { answer_dialog(); },
      Qt::QueuedConnection);
  dialog_poll_.start(5);
}

const char* RandomWalk::step() {
  struct Action {
    const char* name;
    int weight;
    void (RandomWalk::*take)();
  };
  static constexpr std::array actions{Action{"type", 14, &RandomWalk::type},
                                      Action{"slide", 8, &RandomWalk::slide},
                                      Action{"button", 12, &RandomWalk::press_button},
                                      Action{"list", 6, &RandomWalk::choose},
                                      Action{"point", 5, &RandomWalk::point},
                                      Action{"key", 4, &RandomWalk::press_key},
                                      Action{"undo or redo", 10, &RandomWalk::undo_or_redo},
                                      Action{"tab", 6, &RandomWalk::change_tab},
                                      Action{"page", 7, &RandomWalk::change_page},
                                      Action{"start", 11, &RandomWalk::start_batch},
                                      Action{"cancel", 5, &RandomWalk::cancel_batch},
                                      Action{"study", 3, &RandomWalk::change_study},
                                      Action{"menu", 3, &RandomWalk::use_menu},
                                      Action{"wait", 6, &RandomWalk::wait}};
  const Action* action = actions.data();
  for (int percent = below(100); percent >= action->weight; ++action) percent -= action->weight;
  ++counts_[action->name];
  (this->*action->take)();
  do {
    QTest::qWait(1);  // which also deletes what was to be deleted later
  } while (QApplication::activeModalWidget() != nullptr);
  return action->name;
}

int RandomWalk::below(qsizetype count) {
  return static_cast<int>(random_() % static_cast<std::size_t>(count));
}

template <class Widget>
Widget* RandomWalk::any(const QWidget* inside, const QString& id_pattern) {
  QList<Widget*> all = inside->findChildren<Widget*>(QRegularExpression(id_pattern));
  all.removeIf([](const Widget* each) { return !each->isVisible() || !each->isEnabled(); });
  const int place = below(1000);  // drawn regardless, so that timing cannot shift later draws
  return all.isEmpty() ? nullptr : all[place % all.size()];
}

void RandomWalk::trigger(const QString& id) const { window_->findChild<QAction*>(id)->trigger(); }

void RandomWalk::answer_dialog() {
  if (QWidget* popup = QApplication::activePopupWidget()) popup->close();
  auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
  if (dialog == nullptr) return;
  if (auto* box = qobject_cast<QMessageBox*>(dialog); box && box->button(QMessageBox::Discard))
    return box->button(QMessageBox::Discard)->click();
  if (dialog->objectName() == "sweep-dialog") {
    auto* start = dialog->findChild<QAbstractButton*>("accept-sweep");
    if (start->isEnabled()) return start->click();
    if (!dialog->findChild<QWidget*>("sweep-refusal")->isVisible()) return;  // it is planning
  }
  if (const auto* files = qobject_cast<QFileDialog*>(dialog)) {
    const QString filter = files->nameFilters().join(' ');
    for (const auto& [suffix, file] : {std::pair{"*.urdf", "robot.urdf"}, {"*.log", "log.csv"}}) {
      if (!filter.contains(suffix)) continue;
      files->findChild<QLineEdit*>("fileNameEdit")->setText(folder_.filePath(file));
      return dialog->accept();
    }
  }
  dialog->reject();
}

void RandomWalk::type() {
  static constexpr std::array oddities{"",    "-1",   "0",   "1e308", "1e-300",   "nan",  "inf",
                                       "abc", "3 kg", "0,5", "1e6",   "<b>x</b>", "=1+1", "%1"};
  static constexpr std::array factors{0.1, 0.5, 0.9, 1.1, 2.0, 10.0};
  auto* field = any<QLineEdit>(window_);
  const bool is_odd = below(3) == 0;
  const char* oddity = oddities.at(static_cast<std::size_t>(below(oddities.size())));
  const double factor = factors.at(static_cast<std::size_t>(below(factors.size())));
  if (field == nullptr) return;
  const double now = field->text().section(QRegularExpression("[^-.0-9e]"), 0, 0).toDouble();
  field->setFocus();
  field->selectAll();
  field->insert(is_odd ? oddity : QString::number(now == 0 ? factor : factor * now));
  QTest::keyClick(field, Qt::Key_Return);
}

void RandomWalk::slide() {
  auto* slider = any<QSlider>(window_);
  const std::array places{below(101), below(101)};
  if (slider == nullptr) return;
  slider->setSliderDown(true);
  for (const int percent : places)
    slider->setValue(slider->minimum() + (slider->maximum() - slider->minimum()) * percent / 100);
  slider->setSliderDown(false);
}

void RandomWalk::press_button() {
  const QWidget* editors = window_->centralWidget();
  auto* button = any<QAbstractButton>(below(2) == 0 ? editors : window_->findChild<PageTabs*>());
  const int item = below(1000);
  if (button == nullptr) return;
  const auto* tool = qobject_cast<QToolButton*>(button);
  if (tool == nullptr || tool->menu() == nullptr) return button->click();
  const auto items = tool->menu()->findChildren<QAction*>();
  items[item % items.size()]->trigger();
}

void RandomWalk::choose() {
  auto* list = any<QComboBox>(window_);
  const int item = below(1000);
  if (list == nullptr || list->count() == 0) return;
  const int row = item % list->count();
  if (!list->model()->index(row, 0).flags().testFlag(Qt::ItemIsEnabled)) return;
  list->setCurrentIndex(row);
  emit list->activated(row);
}

/// Clicks or drags anywhere on the page: on plots, views, the matrix and dividers alike.
void RandomWalk::point() {
  const Page& page = window_->findChild<PageTabs*>()->current();
  const auto place = [&] {
    const QPoint within{page.width() * below(100) / 100, page.height() * below(100) / 100};
    return page.mapTo(window_, within);
  };
  const QPoint from = place();
  const QPoint to = below(2) == 0 ? from : place();
  QTest::mousePress(window_->windowHandle(), Qt::LeftButton, {}, from);
  QTest::mouseMove(window_->windowHandle(), to);
  QTest::mouseRelease(window_->windowHandle(), Qt::LeftButton, {}, to);
}

void RandomWalk::press_key() {
  static constexpr std::array keys{Qt::Key_Space,  Qt::Key_R,     Qt::Key_Comma, Qt::Key_Period,
                                   Qt::Key_Up,     Qt::Key_Right, Qt::Key_Tab,   Qt::Key_Return,
                                   Qt::Key_Delete, Qt::Key_Escape};
  QTest::keyClick(window_->windowHandle(), keys.at(static_cast<std::size_t>(below(keys.size()))));
}

void RandomWalk::undo_or_redo() { trigger(below(3) == 0 ? "redo" : "undo"); }

void RandomWalk::change_tab() {
  auto* bar = any<QTabBar>(window_, "^(?!page-)");
  const int tab = below(1000);
  if (bar && bar->count() > 0) bar->setCurrentIndex(tab % bar->count());
}

void RandomWalk::change_page() {
  const auto* pages = window_->findChild<PageTabs*>();
  emit pages->page(below(pages->count()))->show_wanted();
}

void RandomWalk::start_batch() {
  change_page();
  const Page& page = window_->findChild<PageTabs*>()->current();
  for (const char* pattern : {"^(choose-logs|import-choose)$", "^(start-.*|import-open)$"}) {
    if (auto* button = any<QAbstractButton>(&page, pattern)) button->click();
  }
  while (QApplication::activeModalWidget() != nullptr) QTest::qWait(1);
  if (any<QAbstractButton>(&page, "cancel$") != nullptr) ++counts_["started " + page.title()];
}

void RandomWalk::cancel_batch() {
  auto* pages = window_->findChild<PageTabs*>();
  for (int i = 0, first = below(pages->count()); i < pages->count(); ++i) {
    Page* page = pages->page((first + i) % pages->count());
    for (auto* button : page->findChildren<QAbstractButton*>(QRegularExpression("cancel$"))) {
      if (button->isHidden()) continue;
      emit page->show_wanted();
      button->click();
      ++counts_["cancelled " + page->title()];
      return;
    }
  }
}

void RandomWalk::change_study() {
  QStringList ids;
  emit window_->findChild<QMenu*>("lessons")->aboutToShow();
  for (const QAction* action :
       window_->findChildren<QAction*>(QRegularExpression("^(new|lesson):")))
    ids << action->objectName();
  const QString built_in = ids[below(ids.size())];
  const QString own = folder_.filePath(studies_[below(studies_.size())]);
  if (below(2) == 0) return trigger(built_in);
  window_->findChild<StudyFiles*>()->open(own);
}

void RandomWalk::use_menu() {
  static constexpr std::array ids{"qualify", "qualify", "sweep",        "free-drive",
                                  "import",  "recover", "reset-layout", "go-to-editors"};
  emit window_->findChild<QMenu*>("export")->aboutToShow();
  const char* id = ids.at(static_cast<std::size_t>(below(ids.size())));
  trigger(below(20) == 0 ? "present" : id);
}

void RandomWalk::wait() { QTest::qWait(below(300)); }

}  // namespace trundle::ui
