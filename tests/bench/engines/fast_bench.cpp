#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/study/format/study_reader.h"
#include "core/study/sampling.h"
#include "physics/fast/fast_engine.h"
#include "tests/bench/engines/benchmarks.h"
#include "tests/bench/engines/measure.h"
#include "tests/bench/engines/mujoco_baseline.h"

namespace trundle::bench {

void fast_step() {
  constexpr std::size_t robots = 256;
  const auto study = std::make_shared<const Study>(load_study("balancer"));
  const Scenario& scenario = study->scenario("forward-2m");
  const std::vector<Configuration> all = ConfigurationSet(study, robots).slice(0, robots);
  const std::vector<MujocoReplay> mujocos = mujoco_replays(*study, scenario);
  std::vector<std::function<void()>> works(mujocos.size());
  std::ranges::transform(mujocos, works.begin(), &MujocoReplay::work);
  for (const Engine* engine : fast::variants()) {
    works.emplace_back([&, engine] {
      for (std::size_t first = 0; first < robots; first += engine->lanes()) {
        engine->run_together(*study, scenario, std::span(all).subspan(first, engine->lanes()), {});
      }
    });
  }
  const auto seconds = least_cpu_seconds(works);
  const double steps =
      scenario.options.duration * study->robot[study->model->robot.index("physics_rate")];
  for (std::size_t i = 0; i < mujocos.size(); ++i)
    show(mujocos[i].name, steps / seconds[i] / 1e6, "M/s");
  for (std::size_t i = mujocos.size(); i < seconds.size(); ++i) {
    const std::string_view set = fast::variants()[i - mujocos.size()]->instruction_set();
    const double ratio = robots * seconds[0] / seconds[i];
    show(fmt::format("fast, {}", set), robots * steps / seconds[i] / 1e6, "M/s");
    if (set.starts_with("avx")) {
      show_at_least("  over " + mujocos[0].name, ratio, "×", set == "avx2" ? 800 : 1400);
    } else {
      show("  over " + mujocos[0].name, ratio, "×");
    }
    for (std::size_t other = 1; other < mujocos.size(); ++other)
      show("  over " + mujocos[other].name, robots * seconds[other] / seconds[i], "×");
  }
}

void fast_batches() {
  const auto qualify = [](const char* engine, const char* samples, const char* jobs) {
    return cost_of_command(
        {"qualify", "balancer", "--engine", engine, "--samples", samples, "--jobs", jobs});
  };
  const ProcessCost bullet = qualify("bullet", "10", "1");
  const ProcessCost one = qualify("fast", "4000", "1");
  const ProcessCost two = qualify("fast", "4000", "2");
  show("bullet, 10 robots: runs a CPU second", 10 * 23 / bullet.cpu_seconds, "");
  show("fast, 4,000 robots: runs a CPU second", 4000 * 23 / one.cpu_seconds, "");
  show_at_least("fast over bullet", 400 * bullet.cpu_seconds / one.cpu_seconds, "×", 200);
  show_at_least("two threads over one", one.wall_seconds / two.wall_seconds, "×", 1.8);
}

void fast_scaling() {
  const auto qualify = [](const char* samples) {
    return cost_of_command({"qualify", "balancer", "--engine", "fast", "--scenario", "forward-2m",
                            "--samples", samples});
  };
  const ProcessCost fewer = qualify("10000");
  const ProcessCost more = qualify("100000");
  show("10,000 robots in forward-2m, CPU", fewer.cpu_seconds, "s");
  show("100,000 robots", more.cpu_seconds, "s");
  show("the one over the other; 10 is in proportion", more.cpu_seconds / fewer.cpu_seconds, "×");
  show_at_most("peak memory", more.peak_megabytes, "MB", 300);
}

}  // namespace trundle::bench
