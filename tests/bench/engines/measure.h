#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace trundle::bench {

/// The least CPU time of each piece of work, s. They take turns, so a busy spell slows them alike.
std::vector<double> least_cpu_seconds(const std::vector<std::function<void()>>& works,
                                      int rounds = 7);

struct ProcessCost {
  double wall_seconds = 0;
  double cpu_seconds = 0;
  double peak_megabytes = 0;
};

/// Runs a build of trundle-cli, with `--out` a folder that is removed once `read` has seen it.
ProcessCost cost_of_program(const std::string& program, std::vector<std::string> words,
                            const std::function<void(const std::filesystem::path&)>& read);

/// Runs this build of trundle-cli, with its files thrown away.
ProcessCost cost_of_command(std::vector<std::string> words);

void show(std::string_view what, double value, std::string_view unit);
void show_at_most(std::string_view what, double value, std::string_view unit, double target);
void show_at_least(std::string_view what, double value, std::string_view unit, double target);

}  // namespace trundle::bench
