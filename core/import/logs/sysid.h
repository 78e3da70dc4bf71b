#pragma once

#include <filesystem>
#include <vector>

#include "core/import/logs/log_columns.h"

// The tests of WPILib's SysId. Each gives a log for each motor, with its voltage and speed.
namespace trundle {

/// Of a file that `is_sysid_file`: SysId's JSON, or its export as CSV. Throws InputError.
std::vector<Log> read_sysid_file(const std::filesystem::path& path);

/// Whether it is a WPILog that says when each test ran.
bool has_sysid_tests(const LogLayout& layout);
/// Of the motor whose voltage and speed were chosen, or else of the drive's. Throws InputError.
std::vector<Log> read_sysid_tests(const LogLayout& layout, const ColumnMap& map);

}  // namespace trundle
