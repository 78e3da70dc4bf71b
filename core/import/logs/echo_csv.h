#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "core/import/logs/signals/signal_set.h"

// What `ros2 topic echo --csv` prints: the fields of a stamped message, with no header row. Their
// count tells the message's type.
namespace trundle {

bool is_echo_csv(std::span<const std::string> first_lines);
/// The file's name stands for the topic's. Throws InputError.
SignalSet read_echo_csv(const std::filesystem::path& path);

}  // namespace trundle
