#include "ui/document/study_shelves.h"

#include "core/io/built_in_studies.h"
#include "core/io/study_reader.h"

namespace trundle::ui {
namespace {

StudyPtr read_built_in(const BuiltInStudy& study) {
  return std::make_shared<const Study>(
      read_study({std::string(study.name), std::string(study.text), true}));
}

std::vector<StudyShelf> fill_shelves() {
  StudyShelf two_wheels{"Two driven wheels"};
  StudyShelf bases{"Other bases"};
  StudyShelf classes{"Robot classes"};
  StudyShelf small{"Small systems"};
  for (const BuiltInStudy& each : built_in_studies()) {
    const StudyPtr study = read_built_in(each);
    StudyShelf& robots = study->model->layout == nullptr ? two_wheels : bases;
    (study->model->has_floor() ? robots : small).studies.push_back(study);
  }
  classes.studies.reserve(built_in_presets().size());
  for (const BuiltInStudy& each : built_in_presets())
    classes.studies.push_back(read_built_in(each));
  return {two_wheels, bases, classes, small};
}

}  // namespace

const std::vector<StudyShelf>& study_shelves() {
  static const std::vector<StudyShelf> shelves = fill_shelves();
  return shelves;
}

}  // namespace trundle::ui
