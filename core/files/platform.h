#pragma once

#include <cstddef>
#include <filesystem>

namespace trundle {

// What POSIX has no call for, and each system answers in its own way.

/// The folder of the running program, unless another has been set.
std::filesystem::path program_folder();

/// For a program that is not ours, such as Python: the folder that trundle-cli is in. Call it
/// before any host is sought.
void set_program_folder(std::filesystem::path folder);

/// The size of this process's address space, or 0 on a system that does not tell.
std::size_t mapped_bytes();

}  // namespace trundle
