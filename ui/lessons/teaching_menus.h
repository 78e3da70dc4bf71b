#pragma once

#include "ui/lessons/lesson_shelf.h"

class QMainWindow;

namespace trundle::ui {

class StudyFiles;

void open_lesson(StudyFiles& files, const ShelvedLesson& lesson);
/// Adds View, with presentation mode, which also fills the screen with `window`.
void add_view_menu(QMainWindow& window);
void add_lessons_menu(QMainWindow& window, StudyFiles& files);

}  // namespace trundle::ui
