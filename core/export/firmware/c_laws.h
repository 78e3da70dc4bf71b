#pragma once

#include <string_view>

#include "core/export/firmware/c_template.h"
#include "core/study/study.h"

namespace trundle {

/// Gives a template the flags, words and numbers of a study's built-in controller, and of a file's
/// opening comment. Returns the name of the template that holds its law.
/// Throws InputError if the controller is the user's own code.
std::string_view describe_controller(const Study& study, CTemplate& c);

}  // namespace trundle
