#pragma once

#include <string>

#include "core/study/study.h"

namespace trundle {

/// A whole Arduino sketch: the study's controller, with drivers for its wiring.
/// Throws InputError, with advice, if the study cannot be built as it is wired.
std::string arduino_sketch(const Study& study);

/// NAME/NAME.ino, after the study, as the Arduino tools want it.
std::string sketch_path(const Study& study);

}  // namespace trundle
