#pragma once

#include <string>

#include "core/export/ros/parameter_file.h"
#include "core/export/ros/user_file.h"

namespace trundle::ros {

/// The user's text with these parameters in it, and nothing else changed. Throws InputError, naming
/// the line, where that cannot be done.
std::string merged(const UserFile& theirs, const ParameterFile& ours);

}  // namespace trundle::ros
