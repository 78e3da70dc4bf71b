#include <chrono>

#include "core/analysis/qualify/qualification.h"
#include "core/run/consent.h"
#include "core/run/firmware/loading.h"
#include "core/run/firmware/running_firmware.h"
#include "core/study/format/study_editor.h"
#include "core/study/format/study_reader.h"
#include "physics/engines.h"
#include "tests/bench/engines/benchmarks.h"
#include "tests/bench/engines/measure.h"

namespace trundle::bench {
namespace {

constexpr std::size_t emulated_robots = 3;

/// By the clock, since the emulator is another process. The two take turns, so they use one core.
double times_real_time(const std::shared_ptr<const Study>& study) {
  const QualificationPlan plan{study,
                               &all_engines().choose(*study->model),
                               ConfigurationSet(study, emulated_robots),
                               study->scenarios,
                               {}};
  const auto began = std::chrono::steady_clock::now();
  double simulated = 0;
  for (const Run& run : qualify(plan, {1}).runs) simulated += run.outcome.end_time;
  return simulated /
         std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

}  // namespace

void firmware_speed() {
  const std::string sketch = TRUNDLE_SKETCH;
  Study named =
      load_study("hobby-balancer", {"controller.type=firmware", "firmware.file=" + sketch});
  trust(named.source, load_firmware(named, sketch));
  const auto study = std::make_shared<const Study>(read_study(named.source));
  show("built-in controller on bullet, over real time",
       times_real_time(std::make_shared<const Study>(load_study("hobby-balancer"))), "×");
  show_at_least("firmware on bullet, over real time, start-up included", times_real_time(study),
                "×", 3);
  const auto& shelf = *trusted_code(*study)->learnt.get<std::shared_ptr<StartedFirmwares>>();
  show_at_most("start-ups for each robot, in five scenarios",
               static_cast<double>(shelf.misses()) / emulated_robots, "", 1);
}

}  // namespace trundle::bench
