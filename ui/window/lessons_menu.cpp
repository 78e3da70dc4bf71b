#include <QDesktopServices>
#include <QDir>
#include <QUrl>

#include "core/files/files.h"
#include "core/study/format/lessons.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"
#include "ui/window/menus.h"
#include "ui/window/study_files.h"

namespace trundle::ui {
namespace {

void show_own_folder(StudyFiles& files) {
  const QString folder = own_lessons_folder();
  const bool exists = QDir().mkpath(folder);
  if (exists) QDesktopServices::openUrl(QUrl::fromLocalFile(folder));
  emit files.noted((exists ? "Lessons in this folder join the menu: " : "Cannot make the folder ") +
                   QDir::toNativeSeparators(folder));
}

void export_handout(QWidget* window, StudyFiles& files, const StudyDocument& document) {
  if (document.is_modified() &&
      ask(window, "Export the lesson with your changes?",
          "The class will start from the sliders as they are now. To hand out the lesson as it was "
          "written, cancel and press Reset.",
          QMessageBox::Ok | QMessageBox::Cancel) != QMessageBox::Ok)
    return;
  const QString path = ask_where(window, "Export without answers",
                                 QFileInfo(document.title()).completeBaseName() + "-handout.toml",
                                 {"Study (*.toml)"});
  if (path.isEmpty()) return;
  const auto write = [&] {
    if (QFileInfo(path) == QFileInfo(document.path()))
      throw InputError("That is the lesson's own file, whose answers would be lost.");
    write_file(path_from(path.toStdString()), without_answers(document.study()));
  };
  if (attempt(window, "The lesson was not exported.", write))
    emit files.noted("Wrote " + QDir::toNativeSeparators(path));
}

void list_lessons(QMenu& menu, StudyFiles& files, const StudyDocument& document) {
  menu.clear();
  bool was_built_in = true;
  for (const ShelvedLesson& lesson : shelved_lessons()) {
    if (lesson.is_built_in != was_built_in) menu.addSeparator();
    was_built_in = lesson.is_built_in;
    menu.addAction(plain_menu_text(lesson.title.simplified()), &files,
                   [&files, lesson] { files.open_lesson(lesson); })
        ->setObjectName("lesson:" + lesson.source);
  }
  menu.addSeparator();
  menu.addAction("&Open a lesson file…", &files, &StudyFiles::choose_and_open);
  menu.addAction("Show my lessons &folder", &files, [&files] { show_own_folder(files); });
  add_action(&menu, "export-handout", "&Export this lesson without its answers…", {}, [&] {
    export_handout(menu.parentWidget()->window(), files, document);
  })->setEnabled(document.study().tables.find<Lesson>() != nullptr);
}

}  // namespace

void add_lessons_menu(QMainWindow& window, StudyFiles& files, const StudyDocument& document) {
  QMenu* menu = window.menuBar()->addMenu("&Lessons");
  menu->setObjectName("lessons");
  QObject::connect(menu, &QMenu::aboutToShow, menu,
                   [menu, &files, &document] { list_lessons(*menu, files, document); });
}

}  // namespace trundle::ui
