#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/analysis/qualification.h"

// The CSV files of the command-line contract. Every returned line ends in a newline.
namespace trundle {

std::string trace_csv(const Model& model, const Trace& trace);

std::string runs_header(const Model& model);
std::string runs_line(const Model& model, const Run& run);
std::string extras_csv(const Qualification& qualification);

std::string configurations_header(const Model& model);
std::string configurations_line(const Model& model, const Configuration& configuration);
/// Throws InputError naming the line, the column and the cause.
std::vector<Configuration> read_configurations(const Study& study,
                                               const std::filesystem::path& path);

}  // namespace trundle
