#pragma once

#include <string>
#include <string_view>

#include "core/export/firmware/c_template.h"
#include "core/study/study.h"

namespace trundle {

/// The interface that a controller library is written to.
std::string_view controller_header();

/// The study's whole controller as one C99 file. A balancer's or a differential drive's is also a
/// plug-in. Throws InputError unless the controller is a built-in one.
std::string controller_in_c(const Study& study, Precision precision = Precision::twice);

}  // namespace trundle
