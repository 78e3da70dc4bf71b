#include "core/run/clearance.h"

#include <fmt/format.h>

#include <cmath>
#include <complex>

#include "core/robots/models.h"
#include "core/study/format/scenario_format.h"
#include "core/study/format/study_editor.h"
#include "physics/engines.h"
#include "tests/support/property.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

/// A robot 0.6 m long and 0.4 m wide.
Study among(std::string_view scenario, std::string_view model = "diff-drive") {
  return study_from(fmt::format("[hardware]\nfootprint = [[0.3, 0.2], [-0.3, 0.2], [-0.3, -0.2], "
                                "[0.3, -0.2]]\n[[scenarios]]\nname = 's'\n{}",
                                scenario),
                    model);
}

double clearance_of(const Study& study, std::string_view engine = "fast") {
  return metric_of(study, run_nominal(study, "s", engine).run, "clearance_m");
}

TEST(Clearance, IsTheRoomBesideEveryRobotOnEveryEngine) {
  for (const Model* model : all_models()) {
    if (!model->has_floor()) continue;
    const Study study =
        among("duration = 0.2\nwalls = [{ points = [[-5, 0.5], [5, 0.5]], thickness = 0.1 }]",
              model->name);
    for (const Engine* engine : all_engines().supporting(*model)) {
      EXPECT_NEAR(clearance_of(study, engine->name()), 0.25, 1e-3)
          << model->name << " on " << engine->name();
    }
  }
}

TEST(Clearance, ASpinSwingsACornerIntoTheWall) {
  const Study study = among(
      "duration = 4\ncommands = [{ turn_rate = 0.5, ramp_up = 1 }]\n"
      "walls = [{ points = [[5, 5], [6, 6]] }, { points = [[-5, 0.3], [5, 0.3]] }]");
  const auto run = run_nominal(study, "s", "fast").run;
  EXPECT_NEAR(metric_of(study, run, "clearance_m"), 0.3 - std::hypot(0.3, 0.2), 2e-3);
  EXPECT_EQ(failed_gate_names(*study.model, run), "clearance");
  EXPECT_THAT(run.outcome.remarks.back().text, HasSubstr("into wall 2"));
}

TEST(Clearance, ARobotWhollyInsideAZoneOrOverOneFails) {
  EXPECT_NEAR(
      clearance_of(
          among("duration = 0.1\nkeep_out = [{ points = [[-2, -2], [2, -2], [2, 2], [-2, 2]] }]")),
      -1.7, 1e-6);
  EXPECT_LT(clearance_of(
                among("duration = 0.1\nkeep_out = [{ points = [[0, 0], [0.01, 0], [0, 0.01]] }]")),
            -0.15);
}

TEST(Clearance, IsNeitherMeasuredNorJudgedOnAnOpenFloor) {
  const Study study = among("duration = 0.1");
  EXPECT_TRUE(std::isnan(clearance_of(study)));
  EXPECT_FALSE(study.limit(study.model->gate_index("clearance"), study.scenario("s")));
  EXPECT_EQ(study.model->metrics.back().column, "clearance_m");
}

TEST(Clearance, EachOfTheRobotsThatRunTogetherHasItsOwnFootprint) {
  const Study study = study_from(
      "[[configurations]]\nname = 'wide'\ntrack = 0.74\n[robot]\ntrack = 0.54\n[[scenarios]]\n"
      "name = 's'\nduration = 0.1\nwalls = [{ points = [[-5, 1], [5, 1]] }]",
      "diff-drive");
  const auto runs = all_engines()
                        .choose(*study.model, "fast")
                        .run_together(study, study.scenario("s"), study.built_configurations(), {});
  EXPECT_NEAR(
      metric_of(study, runs[0].run, "clearance_m") - metric_of(study, runs[1].run, "clearance_m"),
      0.1, 1e-3);
}

TEST(Clearance, NothingSlipsBetweenTwoPoses) {
  const std::vector<Waypoint> small{{0.01, 0}, {-0.01, 0.01}, {-0.01, -0.01}};
  for (const Barrier& barrier : {Barrier{Barrier::Kind::wall, {{0.5, -1}, {0.5, 1}}},
                                 Barrier{Barrier::Kind::wall, {{0.5, 0.005}, {0.5, 0.005}}}}) {
    Clearance clearance({&barrier, 1}, small);
    clearance.see(0, {0, 0}, 0);
    clearance.see(1, {1, 0}, 0);
    EXPECT_LT(clearance.reading().value, 0);
  }
}

TEST(Clearance, IsNeverMoreThanAFineSweepFinds) {
  using Place = std::complex<double>;
  check_property(
      [] {
        const double length = any_between(0.1, 0.5);
        const double width = any_between(0.1, 0.4);
        const Place from = std::polar(any_between(0.7, 1.2), any_between(-3, 3));
        const Place to = from + std::polar(any_between(0, 0.6), any_between(-3, 3));
        const Barrier wall{Barrier::Kind::wall,
                           {{from.real(), from.imag()}, {to.real(), to.imag()}}};
        Clearance clearance(
            {&wall, 1}, {{length, width}, {-length, width}, {-length, -width}, {length, -width}});
        const Place step = std::polar(any_between(0, 0.08), any_between(-3, 3));
        const double turn = any_between(-0.1, 0.1);
        for (int i = 0; i <= 10; ++i)
          clearance.see(i, {i * step.real(), i * step.imag()}, i * turn);

        // Points of the wall, against the formula for a point and a box.
        double least = HUGE_VAL;
        for (int moment = 0; moment <= 100; ++moment) {
          const Place back = std::polar(1.0, -0.1 * moment * turn);
          for (int i = 0; i <= 100; ++i) {
            const Place seen = (from + (to - from) * (0.01 * i) - step * (0.1 * moment)) * back;
            least = std::min(least, std::hypot(std::max(std::abs(seen.real()) - length, 0.0),
                                               std::max(std::abs(seen.imag()) - width, 0.0)));
          }
        }
        RC_ASSERT(clearance.reading().value <= least + 1e-12);
        // A chord may err either way by the bow of its curve, and the sweep here has its own grain.
        const double bow = std::abs(turn) * (2 * std::abs(turn) + 0.3) / 8;
        RC_ASSERT(least < 0.015 || clearance.reading().value > least - 2 * bow - 0.003);
        RC_ASSERT(least > 0 || clearance.reading().value < 0);
      },
      200);
}

TEST(Barriers, AreWrittenAsTheyWereRead) {
  const Study study = among(
      "walls = [{ points = [[0, 1], ['250 cm', 1]], thickness = '10 cm' }, { points = [[1, 2], [3, "
      "4], [5, 6]] }]\n"
      "keep_out = [{ points = [[1, 1], [2, 1], [2, 2]] }]");
  Scenario copy = study.scenario("s");
  copy.name = "copy";
  StudyEditor editor(study);
  editor.add_scenario(copy);
  EXPECT_EQ(editor.result().scenario("copy").barriers, copy.barriers);
  EXPECT_EQ(copy.barriers.at(0), (Barrier{Barrier::Kind::wall, {{0, 1}, {2.5, 1}}, 0.1}));
}

TEST(Barriers, BadOnesAreRefusedByName) {
  const auto error = [](std::string_view scenario) { return error_of([&] { among(scenario); }); };
  EXPECT_THAT(error("walls = [{ points = [[0, 1]] }]"), HasSubstr("at least two points"));
  EXPECT_THAT(error("keep_out = [{ points = [[0, 1], [1, 1]] }]"), HasSubstr("three corners"));
  EXPECT_THAT(error("walls = [{ points = [[0, 1], [1]] }]"), HasSubstr("a point is [x, y]"));
  EXPECT_THAT(error_of([] {
                study_from("[[scenarios]]\nname = 's'\nwalls = [{ points = [[0, 1], [1, 1]] }]",
                           "pendulum");
              }),
              HasSubstr("no floor"));
}

}  // namespace
}  // namespace trundle::test
