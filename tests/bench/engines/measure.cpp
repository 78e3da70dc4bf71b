#include "tests/bench/engines/measure.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <limits>
#include <stdexcept>
#include <utility>

namespace trundle::bench {
namespace {

void show_line(std::string_view what, double value, std::string_view unit,
               const std::string& note) {
  fmt::print("  {:<58} {:>9.4g} {:<6} {}\n", what, value, unit, note);
  std::fflush(stdout);
}

double seconds_in(const timeval& time) {
  return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
}

}  // namespace

std::vector<double> least_cpu_seconds(const std::vector<std::function<void()>>& works, int rounds) {
  std::vector least(works.size(), std::numeric_limits<double>::infinity());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < works.size(); ++i) {
      const std::clock_t began = std::clock();
      works[i]();
      least[i] = std::min(least[i], static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC);
    }
  }
  return least;
}

ProcessCost cost_of_program(const std::string& program, std::vector<std::string> words,
                            const std::function<void(const std::filesystem::path&)>& read) {
  const auto folder =
      std::filesystem::temp_directory_path() / fmt::format("trundle-bench-{}", getpid());
  // A child of this process would inherit its peak memory, so GNU time stands between them.
  const std::string peak_file = folder.string() + "-peak";
  words.insert(words.begin(), {"time", "--quiet", "--format=%M", "--output", peak_file, program});
  words.insert(words.end(), {"--out", folder.string()});
  std::vector<char*> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t quiet;
  posix_spawn_file_actions_init(&quiet);
  posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&quiet, STDOUT_FILENO, STDERR_FILENO);
  const auto began = std::chrono::steady_clock::now();
  pid_t child = 0;
  int status = 0;
  rusage usage{};
  const bool ran = posix_spawnp(&child, argv[0], &quiet, nullptr, argv.data(), environ) == 0 &&
                   wait4(child, &status, 0, &usage) == child;
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - began;
  posix_spawn_file_actions_destroy(&quiet);
  const bool has_result = ran && WIFEXITED(status) && WEXITSTATUS(status) <= 1;
  if (has_result) read(folder);
  double peak_kilobytes = 0;
  std::ifstream(peak_file) >> peak_kilobytes;
  std::filesystem::remove(peak_file);
  remove_all(folder);
  if (!has_result) throw std::runtime_error(fmt::format("this failed: {}", fmt::join(words, " ")));
  return {wall.count(), seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime),
          peak_kilobytes / 1024};
}

ProcessCost cost_of_command(std::vector<std::string> words) {
  return cost_of_program(TRUNDLE_CLI, std::move(words),
                         [](const std::filesystem::path& /*out*/) {});
}

void show(std::string_view what, double value, std::string_view unit) {
  show_line(what, value, unit, "");
}

void show_at_most(std::string_view what, double value, std::string_view unit, double target) {
  show_line(what, value, unit,
            fmt::format("at most {:g}: {}", target, value <= target ? "met" : "MISSED"));
}

void show_at_least(std::string_view what, double value, std::string_view unit, double target) {
  show_line(what, value, unit,
            fmt::format("at least {:g}: {}", target, value >= target ? "met" : "MISSED"));
}

}  // namespace trundle::bench
