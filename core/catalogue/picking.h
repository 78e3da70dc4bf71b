#pragma once

#include "core/catalogue/part.h"
#include "core/study/format/study_editor.h"

namespace trundle {

/// What picking a part did besides filling its keys.
struct Picked {
  std::vector<std::string> removed;   ///< the study's keys that the part leaves with no effect
  std::vector<std::string> left_out;  ///< the part's figures that need a switch that is off
};

/// Switches the part on, and gives the robot its figures and ranges. Those with no source become
/// guesses. It must be the editor's first edit. Throws InputError if the robot has no such part.
Picked pick_part(StudyEditor& editor, const Part& part);

/// The study with the named parts of the catalogue, and with each "key=value" over them.
Study read_with_parts(const StudySource& source, const std::vector<std::string>& part_names,
                      const std::vector<std::string>& assignments);

}  // namespace trundle
