#include "core/analysis/tune/tuning.h"

#include <fmt/format.h>

#include <memory>
#include <string>
#include <vector>

#include "core/analysis/tune/race.h"
#include "core/analysis/tune/side_effects.h"
#include "core/analysis/tune/stability_check.h"
#include "core/study/format/study_reader.h"
#include "physics/engines.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

EnginePair quickest_alone(const Study& study) {
  const Engine* engine = &all_engines().quickest(*study.model);
  return {engine, engine};
}

Study block_under(double kp, double ki, double kd) {
  return load_study("mass-spring-damper",
                    {fmt::format("controller.kp={}", kp), fmt::format("controller.ki={}", ki),
                     fmt::format("controller.kd={}", kd)});
}

TEST(Tuning, SkippedRunsHideNoFailingRobot) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
      {"balancer", {"seed=3"}},
      {"mass-spring-damper", {"seed=4", "gates.saturation=0.2%", "gates.travel=0.145"}}};
  for (const auto& [name, settings] : cases) {
    SCOPED_TRACE(name);
    const auto study = std::make_shared<const Study>(load_study(name, settings));
    TuneRequest request{usual_tuned_keys(*study), study->scenarios, 0, 400};
    request.scenarios.erase(request.scenarios.begin());
    request.scenarios.resize(5);
    const Tuning spared = tune(study, quickest_alone(*study), request, {}, [](const Tuning&) {});
    request.spares_runs = false;
    const Tuning full = tune(study, quickest_alone(*study), request, {}, [](const Tuning&) {});
    EXPECT_EQ(full.runs_skipped, 0);
    EXPECT_GT(spared.runs_skipped, 1000);
    EXPECT_LT(full.designs[0].passed, 400);
    EXPECT_EQ(spared.designs[0].passed, full.designs[0].passed);
    EXPECT_EQ(spared.designs[0].worst_margin, full.designs[0].worst_margin);
  }
}

TEST(Tuning, EndsOnceItHasLevelledOffAndSaysSo) {
  const Folder folder;
  const auto tuned = [&](const std::string& gate) {
    return trundle_cli({"tune", "balancer", "--scenario", "grade-3deg", "--samples", "256",
                        "--rounds", "4", "--set", gate, "--out", folder / "out"})
        .out;
  };
  EXPECT_THAT(tuned("uncertainty.com_offset=[-0.005, 0.005]"), testing::HasSubstr("levelled off"));
  EXPECT_THAT(records_of(folder / "out/designs.csv", "design"),
              testing::SizeIs(testing::AnyOf(3, 4)));
  // It does not give up on failures that it has not cured.
  EXPECT_THAT(tuned("gates.pitch=0.5deg"), testing::Not(testing::HasSubstr("levelled off")));
  EXPECT_EQ(records_of(folder / "out/designs.csv", "design").size(), 5);
}

TEST(Tuning, SaysWhatABetterPassRateHides) {
  const Study gentle = load_study("balancer", {"controller.q_rate=0.2"});
  const Study shaky = load_study("balancer");  // its gain may rise by only 1 dB
  Score before;
  before.gate_failures.resize(gentle.gates.size());
  Score after = before;
  EXPECT_THAT(side_effects(shaky, before, gentle, after), testing::IsEmpty());
  after.gate_failures[gentle.model->gate_index("pitch")] = 2;
  EXPECT_THAT(
      side_effects(gentle, before, shaky, after),
      testing::ElementsAre(testing::HasSubstr("under the usual 6 dB"),
                           testing::HasSubstr("fail pitch than before tuning: 2, against 0")));
}

TEST(Tuning, GivesTheSameDesignsOnAnyThreads) {
  const Folder folder;
  for (const std::string jobs : {"1", "3"}) {
    trundle_cli({"tune", "mass-spring-damper", "--set", "gates.overshoot=5%", "--samples", "200",
                 "--scenario", "step", "--scenario", "push", "--rounds", "1", "--jobs", jobs,
                 "--out", folder / jobs});
  }
  EXPECT_EQ(records_of(folder / "1/designs.csv", "design").size(), 2);
  EXPECT_EQ(text_of(folder / "1/summary.json"), text_of(folder / "3/summary.json"));
}

TEST(Tuning, ARaceFindsTheWinnerOfAFullOneInFewerRuns) {
  const auto study = std::make_shared<const Study>(block_under(20, 10, 9));
  const std::vector cases(study->scenarios.size(), ConfigurationSet(study, 16).slice(0, 16));
  std::vector<Study> designs;
  for (const double kd : {0.1, 0.3, 1.0, 2.0, 4.0, 8.0, 40.0})
    designs.push_back(block_under(20, 10, kd));
  const auto race_of = [&](std::size_t finishers) {
    Evaluator evaluator(quickest_alone(*study), {});
    std::vector<Entrant> entrants;
    entrants.reserve(designs.size());
    for (const Study& design : designs) entrants.push_back({&design});
    Race(study->scenarios, cases, *study, evaluator).run(entrants, finishers);
    return std::pair(std::ranges::min(entrants, {}, &Entrant::loss), evaluator.explored());
  };
  const auto [winner, runs] = race_of(1);
  const auto [full_winner, full_runs] = race_of(designs.size());
  EXPECT_EQ(winner.design, full_winner.design);
  EXPECT_EQ(winner.heat_losses, full_winner.heat_losses);
  EXPECT_LT(runs, full_runs * 2 / 3);
}

// By Routh's criterion the block is stable while ki < (damping + kd)(stiffness + kp) / mass, which
// is 45 here. At ki = 90, s³ + 1.8 s² + 25 s + 90 has the roots 0.65 ± 5.35 i.
TEST(Tuning, ADesignPastRouthsLimitIsHopeless) {
  const Study leader = block_under(20, 10, 9);
  const std::vector robots{leader.nominal()};
  const StabilityCheck check(leader, robots);
  EXPECT_FALSE(check.growth_under(block_under(20, 35, 1)));
  EXPECT_NEAR(check.growth_under(block_under(20, 90, 1)).value_or(0), 0.65, 0.1);
  // Where even the leader is unstable, only runs can tell which design does best.
  EXPECT_FALSE(StabilityCheck(block_under(20, 90, 1), robots).growth_under(block_under(20, 80, 1)));
}

}  // namespace
}  // namespace trundle::test
