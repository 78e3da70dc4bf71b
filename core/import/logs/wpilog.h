#pragma once

#include <array>
#include <filesystem>

#include "core/import/logs/signals/signal_set.h"

namespace trundle {

/// The field under which an entry's names of SysId tests are kept: as a place in `sysid_states`,
/// or -1 between tests.
inline constexpr std::string_view sysid_state_field = "/SysId test";
inline constexpr std::array<std::string_view, 4> sysid_states{
    "quasistatic-forward", "quasistatic-reverse", "dynamic-forward", "dynamic-reverse"};

bool is_wpilog(const std::filesystem::path& path);
/// WPILib's data log: its numbers, chassis speeds and poses. Throws InputError.
SignalSet read_wpilog(const std::filesystem::path& path);

}  // namespace trundle
