#include <memory>

#include "core/analysis/tune/tune_analysis.h"
#include "core/study/format/study_reader.h"
#include "physics/engines.h"
#include "tests/bench/engines/benchmarks.h"
#include "tests/bench/engines/measure.h"

namespace trundle::bench {

void tuning_effort() {
  const auto study = std::make_shared<const Study>(load_study("balancer"));
  const EnginePair engines{&all_engines().quickest(*study->model),
                           &all_engines().choose(*study->model)};
  const Effort effort = effort_for(*study);
  const auto tuned = [&](bool spares_runs) {
    return tune(study, engines,
                {usual_tuned_keys(*study), study->scenarios, static_cast<int>(effort.rounds),
                 effort.scoring_robots, spares_runs},
                {}, [](const Tuning& /*so_far*/) {});
  };
  Tuning spared;
  Tuning full;
  const auto seconds =
      least_cpu_seconds({[&] { spared = tuned(true); }, [&] { full = tuned(false); }}, 1);
  show("tune balancer: CPU time", seconds[0], "s");
  show("with no design dropped and no run skipped", seconds[1], "s");
  show_at_most("its share of that", 100 * seconds[0] / seconds[1], "%", 25);
  const auto failing = [](const Tuning& tuning) {
    return static_cast<double>(tuning.after.value().robots - tuning.after.value().passed);
  };
  show("failing robots, of 2,000 fresh ones", failing(spared), "");
  show("with no design dropped and no run skipped", failing(full), "");
}

}  // namespace trundle::bench
