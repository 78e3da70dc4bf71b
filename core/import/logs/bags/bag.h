#pragma once

#include <filesystem>
#include <vector>

#include "core/import/logs/signals/signal_set.h"

namespace trundle {

/// Whether it is to be read as a ROS 2 bag: a folder, a metadata.yaml, or a file of messages.
bool is_bag(const std::filesystem::path& path);

/// The files of messages that it stands for, in order. Some may be missing. Throws InputError.
std::vector<std::filesystem::path> bag_files(const std::filesystem::path& path);

/// Throws InputError.
SignalSet read_bag(const std::filesystem::path& path);

}  // namespace trundle
