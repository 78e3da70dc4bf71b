#include <algorithm>
#include <functional>
#include <vector>

#include "core/files/built_in_studies.h"
#include "core/study/format/study_reader.h"
#include "physics/engines.h"
#include "tests/bench/engines/benchmarks.h"
#include "tests/bench/engines/measure.h"
#include "tests/bench/engines/mujoco_baseline.h"

namespace trundle::bench {

void bullet_step() {
  const Study study = load_study("balancer");
  const Scenario& scenario = study.scenario("forward-2m");
  const Engine& engine = all_engines().choose(*study.model, "bullet");
  const std::vector<MujocoReplay> mujocos = mujoco_replays(study, scenario);
  std::vector<std::function<void()>> works(mujocos.size());
  std::ranges::transform(mujocos, works.begin(), &MujocoReplay::work);
  works.emplace_back([&] { engine.run(study, scenario, study.nominal()); });
  const auto seconds = least_cpu_seconds(works);
  const double steps =
      scenario.options.duration * study.robot[study.model->robot.index("physics_rate")];
  for (std::size_t i = 0; i < mujocos.size(); ++i)
    show(mujocos[i].name + ", a bare step", 1e6 * seconds[i] / steps, "µs");
  show("bullet, a step with controller and metrics", 1e6 * seconds.back() / steps, "µs");
  show_at_most("  over " + mujocos[0].name, seconds.back() / seconds[0], "×", 0.65);
  for (std::size_t i = 1; i < mujocos.size(); ++i)
    show("  over " + mujocos[i].name, seconds.back() / seconds[i], "×");
}

void bullet_routes() {
  for (const auto list : {built_in_studies(), built_in_presets()}) {
    for (const BuiltInStudy& each : list) {
      const Study study = load_study(std::string(each.name));
      const Scenario* route = study.find_scenario("route");
      if (route == nullptr) continue;
      const auto seconds = least_cpu_seconds(
          {[&] { all_engines().choose(*study.model).run(study, *route, study.nominal()); }}, 3);
      show_at_least(std::string(each.name) + ", over real time",
                    route->options.duration / seconds[0], "×", 10);
    }
  }
}

void bullet_matrix() {
  const ProcessCost one = cost_of_command({"qualify", "balancer", "--jobs", "1"});
  const ProcessCost two = cost_of_command({"qualify", "balancer", "--jobs", "2"});
  show("qualify balancer, one thread", one.wall_seconds, "s");
  show("qualify balancer, two threads", two.wall_seconds, "s");
  show_at_least("speed-up", one.wall_seconds / two.wall_seconds, "×", 1.8);
  show_at_most("peak memory", two.peak_megabytes, "MB", 300);
}

}  // namespace trundle::bench
