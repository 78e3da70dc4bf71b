#pragma once

#include <array>
#include <filesystem>
#include <string>

#include "core/study/study.h"

namespace trundle {

class ChildProcess;

/// What the host says once it has tried to load a library: nothing, or why it could not.
using PluginGreeting = std::array<char, 512>;

/// Lets this study, and what is edited from it, run that library. Call only for a file that the
/// user has named or agreed to. Throws InputError if it is no controller.
void trust_plugin(StudySource& source, const std::filesystem::path& file);

/// Waits for a host to load its library. Empty if it has, or else why not.
std::string greeting_from(ChildProcess& host);

}  // namespace trundle
