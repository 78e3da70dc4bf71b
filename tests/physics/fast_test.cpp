#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/agreement/agreement.h"
#include "core/analysis/envelope/spread.h"
#include "core/results/result_tables.h"
#include "core/study/format/configuration_table.h"
#include "core/study/format/study_reader.h"
#include "physics/engines.h"
#include "physics/fast/fast_engine.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

Qualification qualify_afresh(const QualificationPlan& plan, const QualificationObserver& observer) {
  return qualify(plan, {}, observer);
}

std::shared_ptr<const Study> shared(const std::string& name,
                                    const std::vector<std::string>& assignments = {}) {
  return std::make_shared<const Study>(load_study(name, assignments));
}

QualificationPlan sampled(const std::shared_ptr<const Study>& study, const Engine& engine,
                          std::size_t robots) {
  return {study, &engine, ConfigurationSet(study, robots), study->scenarios, {}};
}

TEST(Fast, EveryInstructionSetAgreesWithOneLane) {
  for (const char* name : {"balancer", "diff-drive", "warehouse"}) {
    const auto study = shared(name);
    const std::size_t endpoint = study->model->metric_index("endpoint_error_m");
    for (const Engine* engine : std::span(fast::variants()).first(fast::variants().size() - 1)) {
      const Agreement found =
          *compare_engines(sampled(study, *engine, 8), *fast::variants().back(), qualify_afresh);
      EXPECT_GE(found.same_verdicts + 2, found.runs.size())
          << name << ' ' << engine->instruction_set();
      EXPECT_LT(found.on_flat_ground[endpoint].most_runs, 0.005)
          << name << ' ' << engine->instruction_set();
      EXPECT_LT(found.elsewhere[endpoint].median, 0.002)
          << name << ' ' << engine->instruction_set();
    }
  }
}

TEST(Fast, EveryInstructionSetDrawsTheSameNoise) {
  const Study study = study_from(
      "robot = { pitch_noise = \"2 deg\" }\n[[scenarios]]\nname = \"stand\"\nduration = 0.2\n");
  const auto readings_on = [&](const Engine& engine) {
    const Trace trace =
        engine.run(study, study.scenarios[0], study.nominal(), {.trace = true, .hand_over = false})
            ->trace;
    std::vector<double> readings(trace.rows());
    for (std::size_t row = 0; row < trace.rows(); ++row)
      readings[row] = trace.at(row, channel_of(study, "measured_pitch_rad"));
    return readings;
  };
  const std::vector<double> doubles = readings_on(*fast::variants().back());
  ASSERT_GT(std::ranges::max(doubles) - std::ranges::min(doubles), 2 * degree);
  for (const Engine* engine : fast::variants())
    EXPECT_THAT(readings_on(*engine),
                testing::Pointwise(testing::DoubleNear(0.05 * degree), doubles))
        << engine->instruction_set();
}

TEST(Fast, ARobotsResultDoesNotDependOnItsLaneOrItsNeighbours) {
  for (const char* name : {"balancer", "diff-drive"}) {
    const auto study = shared(name, {"uncertainty.friction=[0.05, 0.8]"});
    for (const Engine* engine : fast::variants()) {
      const auto robots = ConfigurationSet(study, engine->lanes()).slice(0, engine->lanes());
      for (const Scenario& scenario : study->scenarios) {
        const auto together = engine->run_together(*study, scenario, robots, {.hand_over = false});
        const auto alone =
            engine->run(*study, scenario, robots.back(), {.trace = true, .hand_over = false});
        EXPECT_EQ(runs_line(*study->model, together.back().run),
                  runs_line(*study->model, alone->run))
            << engine->instruction_set();
      }
    }
  }
}

TEST(Fast, AgreesWithBulletInEveryScenario) {
  for (const char* name : {"balancer", "warehouse"}) {
    const auto study = shared(name);
    const Agreement found = *compare_engines(sampled(study, fast::engine(), 2),
                                             all_engines().choose(*study->model), qualify_afresh);
    EXPECT_EQ(found.same_verdicts, found.runs.size()) << name;
    EXPECT_EQ(found.handed_over, 0);
    for (const auto& differences : {found.on_flat_ground, found.elsewhere}) {
      EXPECT_LT(differences[study->model->metric_index("endpoint_error_m")].largest, 0.02) << name;
      EXPECT_LT(differences[study->model->metric_index("heading_error_deg")].largest, 0.5 * degree)
          << name;
    }
  }
}

TEST(Fast, LanesKeepTheirPrecisionForTenMinutesAndFarFromTheOrigin) {
  const auto ten_minutes = [](std::string_view model, std::string_view motion,
                              std::string_view robot = "") {
    return study_from(
        fmt::format("robot = {{ {} }}\n[[scenarios]]\nname = \"long\"\nduration = 600\n"
                    "commands = [{{ at = 0, ramp_up = 2, {} }}]\n",
                    robot, motion),
        model);
  };
  // With coarse counts a balancer hunts chaotically, so that even two runs in doubles part.
  for (const Study& study :
       {ten_minutes("diff-drive", "speed = 0.3, turn_rate = 0.3"),
        ten_minutes("diff-drive", "speed = 1"),
        ten_minutes("balancer", "speed = 0.4, turn_rate = 0.002", "encoder_counts = 1e6")}) {
    const auto run_on = [&](const Engine& engine) {
      return engine.run(study, study.scenarios[0], study.nominal(), {.hand_over = false})->run;
    };
    const trundle::Run lanes = run_on(fast::engine());
    const trundle::Run doubles = run_on(*fast::variants().back());
    EXPECT_EQ(lanes.outcome.ending, Ending::completed);
    for (const char* column : {"heading_error_deg", "endpoint_error_m"})
      EXPECT_NEAR(metric_of(study, lanes, column), metric_of(study, doubles, column), 0.02)
          << column;
  }
}

TEST(Fast, RollingResistanceMovesASkidSteersLoadForward) {
  const Study study = load_study("skid-steer");
  const auto error_on = [&](std::string_view engine) {
    return metric_of(study, run_nominal(study, "arc", engine).run, "path_error_m");
  };
  EXPECT_NEAR(error_on("fast"), error_on("bullet"), 0.005);
}

TEST(Fast, BothCounterexamplesOscillate) {
  const Study study = load_study("balancer");
  for (const Configuration& robot :
       read_configurations(study, source_path("tests/reference/balancer-counterexamples.csv"))) {
    const trundle::Run run = fast::engine().run(study, study.scenario("forward-2m"), robot)->run;
    EXPECT_EQ(run.outcome.beyond, "");
    EXPECT_THAT(failed_gate_names(*study.model, run), testing::HasSubstr("rms_current"));
  }
}

TEST(Fast, HandsWhatItCannotRepresentToBullet) {
  const Study study = load_study("balancer");
  for (const char* challenge :
       {"large-forward-shove", "large-side-shove", "20mm-square-obstacle", "controller-off"}) {
    const trundle::Run run = run_nominal(study, challenge, "fast").run;
    EXPECT_TRUE(run.outcome.is_handed_over()) << challenge;
    EXPECT_EQ(runs_line(*study.model, run),
              runs_line(*study.model, run_nominal(study, challenge, "bullet").run));
    EXPECT_FALSE(fast::engine()
                     .run(study, study.scenario(challenge), study.nominal(), {.hand_over = false})
                     ->run.verdict.passed);
  }
  const Folder folder;
  trundle_cli({"run", "balancer", "--engine", "fast", "--scenario", "20mm-square-obstacle", "--out",
               folder / "out"});
  EXPECT_THAT(text_of(folder / "out/handed-over.csv"),
              testing::HasSubstr("an obstacle is too high"));
}

TEST(Spread, GrowingInStepsGivesTheSameBandsAndTheyHoldTheirShare) {
  const auto study = shared("balancer");
  const Scenario& push = study->scenario("fore-positive-0.2s");
  const ConfigurationSet robots(study, 101);
  SpreadFinder in_steps(study, fast::engine(), push, robots);
  in_steps.grow_to(37);
  const Spread spread = *in_steps.grow_to(101);
  EXPECT_EQ(spread.inner[0].low,
            SpreadFinder(study, fast::engine(), push, robots).grow_to(101)->inner[0].low);

  constexpr std::size_t bucket = 98;  // the deepest lean
  int below = 0;
  for (const Configuration& robot : robots.slice(0, 101)) {
    const Trace trace = fast::engine().run(*study, push, robot, {true})->trace;
    const double lean = trace.at(trace.row_at(spread.envelope.time(bucket)),
                                 channel_of(*study, "pitch_from_trim_rad"));
    EXPECT_GE(lean, spread.envelope.band(0).low[bucket]);
    below += lean < spread.inner[0].low[bucket] ? 1 : 0;
  }
  EXPECT_THAT(below, testing::AllOf(testing::Ge(2), testing::Le(5)));
}

TEST(Spread, TheCommandWritesOrderedBands) {
  const Folder folder;
  trundle_cli({"envelope", "warehouse", "--scenario", "arc", "--out", folder / "out"});
  const auto rows = records_of(folder / "out/envelope.csv", "t_s");
  ASSERT_EQ(rows.size(), 250);
  for (const Record& row : rows) {
    const std::array edges{std::stod(row.at("speed_min_m_s")), std::stod(row.at("speed_p05_m_s")),
                           std::stod(row.at("speed_p95_m_s")), std::stod(row.at("speed_max_m_s"))};
    EXPECT_TRUE(std::ranges::is_sorted(edges));
  }
  EXPECT_EQ(records_of(folder / "out/endpoints.csv", "configuration").size(), 256);
}

}  // namespace

}  // namespace trundle::test
