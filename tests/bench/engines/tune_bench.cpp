#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <memory>
#include <string>

#include "core/analysis/qualify/qualification.h"
#include "core/study/format/study_reader.h"
#include "physics/engines.h"
#include "tests/bench/engines/benchmarks.h"
#include "tests/bench/engines/measure.h"

namespace trundle::bench {
namespace {

struct TuningCost {
  double cpu_seconds = 0;
  double failing_robots = 0;
};

/// Every program's gains are scored by this build, on the same robots, which no tuning has seen.
TuningCost tuned_by(const std::string& program) {
  std::shared_ptr<const Study> tuned;
  const ProcessCost cost =
      cost_of_program(program, {"tune", "balancer"}, [&](const std::filesystem::path& out) {
        tuned =
            std::make_shared<const Study>(load_study((out / "study.toml").string(), {"seed=99"}));
      });
  const Qualification fresh = qualify({tuned,
                                       &all_engines().quickest(*tuned->model),
                                       ConfigurationSet(tuned, 10'000),
                                       tuned->scenarios,
                                       {}});
  return {cost.cpu_seconds, static_cast<double>(fresh.tally.robots_failed())};
}

}  // namespace

void tuning_effort() {
  const TuningCost present = tuned_by(TRUNDLE_CLI);
  show("tune balancer: CPU time", present.cpu_seconds, "s");
  show("failing robots, of 10,000 fresh ones", present.failing_robots, "");
  const char* const released_cli = std::getenv("TRUNDLE_RELEASED_CLI");
  if (released_cli == nullptr) {
    fmt::print("  Release 0.1 is not measured, since TRUNDLE_RELEASED_CLI is not set.\n");
    return;
  }
  const TuningCost released = tuned_by(released_cli);
  show("release 0.1: CPU time", released.cpu_seconds, "s");
  show("failing robots, of the same 10,000", released.failing_robots, "");
  show_at_most("share of its CPU time", 100 * present.cpu_seconds / released.cpu_seconds, "%", 25);
  show_at_most("failing robots, over its number", present.failing_robots / released.failing_robots,
               "×", 1);
}

}  // namespace trundle::bench
