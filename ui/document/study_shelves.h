#pragma once

#include <QString>

#include <vector>

#include "ui/document/study_document.h"

namespace trundle::ui {

/// Built-in studies of one kind, as menus list them.
struct StudyShelf {
  QString heading;
  std::vector<StudyPtr> studies{};
};

/// The built-in study, preset or lesson of that name, even if a file has it too. Throws InputError.
Study built_in_study(const QString& name);
/// Every built-in study and preset, once.
const std::vector<StudyShelf>& study_shelves();

}  // namespace trundle::ui
