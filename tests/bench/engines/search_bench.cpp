#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <numbers>
#include <vector>

#include "core/analysis/qualify/qualification.h"
#include "core/analysis/search/explorer.h"
#include "core/math/statistics.h"
#include "core/study/format/study_editor.h"
#include "core/study/format/study_reader.h"
#include "physics/engines.h"
#include "tests/bench/engines/benchmarks.h"
#include "tests/bench/engines/measure.h"

namespace trundle::bench {
namespace {

/// The balancer with every range shrunk toward its nominal value. The share is chosen for
/// the published timing: with exact timing, no robot in those ranges is known to fail.
Study narrowed(double share) {
  const Study whole =
      load_study("balancer", {"scenarios.forward-2m.duration=8", "robot.timing=published"});
  StudyEditor editor(whole);
  for (const Range& range : whole.ranges) {
    const double nominal = whole.robot[range.index];
    editor.set_range(range.index, {std::lerp(nominal, range.span.low, share),
                                   std::lerp(nominal, range.span.high, share)});
  }
  return editor.result();
}

}  // namespace

void search_effort() {
  constexpr std::size_t draws = 600'000;
  constexpr double never = std::numeric_limits<double>::infinity();
  const auto study = std::make_shared<const Study>(narrowed(0.32));
  const std::vector scenarios{study->scenario("forward-2m")};
  const Engine& engine = all_engines().quickest(*study->model);
  const std::size_t gate = study->model->gate_index("rms_current");

  std::vector<double> efforts;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Evaluator evaluator({&engine, &engine}, {});
    Explorer explorer(*study, scenarios, evaluator, seed);
    explorer.screen(256);
    explorer.descend(gate, true);
    const bool has_found = explorer.cost(explorer.worst(gate).front(), gate) < 0;
    efforts.push_back(has_found ? static_cast<double>(evaluator.explored()) : never);
  }
  const double searched = quantile(efforts, 0.5);
  show("search: runs to the first failure, median of 20 seeds", searched, "");
  show("seeds that find none", static_cast<double>(std::ranges::count(efforts, never)), "");

  const std::size_t failures =
      qualify({study, &engine, ConfigurationSet(study, draws), scenarios, {}})
          .tally.gate_failures[gate];
  // The upper end of the interval is kindest to random draws, whose median wait is ln 2 over the
  // share.
  const double share = exact_interval(failures, draws, 0.9).high;
  show("random draws that fail, of 600,000", static_cast<double>(failures), "");
  show_at_most("so at most this many fail in 100,000", 1e5 * share, "", 1);
  show("random: median runs to the first failure, at least", std::numbers::ln2 / share, "");
  show_at_least("random over search", std::numbers::ln2 / share / searched, "×", 20);
}

}  // namespace trundle::bench
