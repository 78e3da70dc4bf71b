#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iostream>
#include <string_view>
#include <vector>

#include "tests/bench/engines/benchmarks.h"

namespace trundle::bench {
namespace {

struct Benchmark {
  std::string_view name;
  void (*run)();
};
constexpr auto benchmarks = std::to_array<Benchmark>({{"step", bullet_step},
                                                      {"matrix", bullet_matrix},
                                                      {"routes", bullet_routes},
                                                      {"lanes", fast_step},
                                                      {"batches", fast_batches},
                                                      {"scaling", fast_scaling},
                                                      {"firmware", firmware_speed},
                                                      {"search", search_effort},
                                                      {"tune", tuning_effort},
                                                      {"logs", log_reading},
                                                      {"growth", growth}});

int run_named(const std::vector<std::string_view>& names) {
  for (const std::string_view name : names) {
    if (std::ranges::find(benchmarks, name, &Benchmark::name) != benchmarks.end()) continue;
    fmt::print(stderr, "There is no benchmark \"{}\".\n", name);
    return 2;
  }
  for (const auto& [name, run] : benchmarks) {
    if (!names.empty() && std::ranges::find(names, name) == names.end()) continue;
    fmt::print("{}\n", name);
    run();
  }
  return 0;
}

}  // namespace

}  // namespace trundle::bench

int main(int argc, char** argv) {
  try {
    return trundle::bench::run_named({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 3;
  }
}
