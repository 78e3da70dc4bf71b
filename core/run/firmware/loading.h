#pragma once

#include <filesystem>

#include "core/study/study.h"

namespace trundle {

/// Reads an .elf or .hex file, or compiles a sketch for the study's board. Call only for a file
/// that the user has named or agreed to. Throws InputError if it is no firmware.
TrustedCode load_firmware(const Study& study, const std::filesystem::path& file);

/// Whether the loaded firmware is a sketch that was compiled for other settings than the study's.
bool needs_compiling_again(const Study& study);

/// A sketch's source files in that folder, in order.
std::vector<std::filesystem::path> sketch_sources(const std::filesystem::path& folder);
/// The folder of the sketch that a file or folder is; empty if it is none.
std::filesystem::path sketch_folder(const std::filesystem::path& file);

}  // namespace trundle
