#include "core/analysis/new_robot/new_robot.h"

#include <array>
#include <cmath>

#include "core/catalogue/catalogue.h"
#include "core/math/sequences.h"
#include "core/robots/models.h"
#include "core/study/format/study_reader.h"
#include "core/study/guesses.h"
#include "physics/engines.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

/// Each kind in turn, with sizes that go as the cube root of its mass, and motors that a builder
/// might choose for it.
described::Description plausible_robot(std::uint64_t seed) {
  Dice dice(seed);
  const auto within = [&](double low, double high) { return std::lerp(low, high, dice.uniform()); };
  const auto one_of = [&](const auto& all) {
    return all.at(static_cast<std::size_t>(within(0, static_cast<double>(all.size()))));
  };
  const described::Kind& kind = described::all_kinds()[seed % described::all_kinds().size()];
  const bool balances = kind.stance == described::Kind::Stance::balances;
  const bool steps = kind.motor_kind == "stepper";
  const double mass =
      steps ? 0.4 * std::pow(50, dice.uniform()) : 0.2 * std::pow(1000, dice.uniform());
  const double size = std::cbrt(mass / 1.5) * within(0.8, 1.25);
  const double radius = 0.0375 * size * within(0.7, 1.4);
  const double track = 0.19 * size * within(0.8, 1.3);
  const double weight_torque = mass * 9.81 * radius / kind.motors;

  described::Description robot{
      .kind = &kind, .mass = mass, .wheel_diameter = 2 * radius, .track = track};
  robot.loop_rate = one_of(std::array{100.0, 200.0, balances ? 500.0 : 50.0});
  robot.parts = {find_part(built_in_parts(), one_of(std::array{"mpu-6050", "mpu-6050-filter-3",
                                                               "lsm6dso", "icm-42688-p"}))};
  robot.com_height =
      balances ? 0.07 * size * within(0.6, 1.8) : radius + track * within(0.02, 0.25);
  if (!balances) robot.wheelbase = std::max(2.2 * radius, track * within(0.6, 1.1));
  if (steps) {
    robot.holding_torque = weight_torque * within(0.9, 2);
    return robot;
  }
  robot.motor_voltage = one_of(std::array{12.0, mass < 5 ? 6.0 : 24.0});
  robot.free_speed = (balances ? within(1.1, 2.4) : within(0.4, 2)) * std::sqrt(size) / radius;
  robot.stall_torque = weight_torque * within(1, 3);
  return robot;
}

void expect_most_to_pass(std::string_view engine) {
  std::vector<std::string> failures;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const described::Description description = plausible_robot(seed);
    const Model& model = model_named(description.kind->model);
    const NewRobot robot = make_robot(
        description, {&all_engines().quickest(model), &all_engines().choose(model, engine)});
    if (robot.passes()) continue;
    failures.push_back(fmt::format("{}, {}: {}", seed, robot.study.description,
                                   report_text(new_robot_report(robot))));
  }
  testing::Test::RecordProperty("passes", static_cast<int>(100 - failures.size()));
  EXPECT_THAT(failures, testing::SizeIs(testing::Le(5)));
}

TEST(NewRobot, NinetyFiveOfAHundredPlausibleRobotsPass) { expect_most_to_pass("fast"); }
// It takes a minute or two.
TEST(NewRobot, DISABLED_NinetyFiveOfAHundredPlausibleRobotsPassOnBullet) {
  expect_most_to_pass("bullet");
}

Reply describe(const std::string& kind, const std::string& file, const Words& more) {
  Words words{"new", kind, file, "--wheel-diameter", "90mm", "--track", "200mm"};
  words.insert(words.end(), more.begin(), more.end());
  return trundle_cli(words);
}

double robot_value(const Study& study, std::string_view key) {
  return study.robot[study.model->robot.index(key)];
}

TEST(NewRobot, ABalancerHasItsFiguresFirmScenariosAndHealthyMargins) {
  const Folder folder;
  const Reply reply =
      describe("balancer", folder / "mine.toml",
               {"--mass", "1.4kg", "--com-height", "80mm", "--motor-voltage", "12V", "--gear-ratio",
                "1:34", "--part", "mpu-6050", "--loop-rate", "100Hz"});
  ASSERT_EQ(reply.status, 0) << reply.out << reply.errors;
  EXPECT_THAT(reply.out, HasSubstr("motors were guessed to be strong enough"));
  const Study study = load_study(folder / "mine.toml");
  const std::map<std::string_view, double> given{{"mass", 1.4},         {"wheel_radius", 0.045},
                                                 {"track", 0.2},        {"com_height", 0.08},
                                                 {"rated_voltage", 12}, {"gear_ratio", 34},
                                                 {"control_rate", 100}, {"gyro_bandwidth", 256}};
  for (const auto& [key, value] : given) {
    EXPECT_DOUBLE_EQ(robot_value(study, key), value) << key;
    EXPECT_FALSE(is_guessed(study, study.model->robot.index(key))) << key;
  }
  for (const char* key :
       {"free_speed", "stall_torque", "rotor_inertia", "battery_voltage", "friction"})
    EXPECT_TRUE(is_guessed(study, study.model->robot.index(key))) << key;
  EXPECT_THAT(study.warnings, testing::ElementsAre(HasSubstr("guessed")));

  const double cruise = study.scenario("cruise").commands.at(0).speed;
  EXPECT_NEAR(cruise, robot_value(study, "free_speed") * 0.045 / 2, 0.005);
  EXPECT_LT(metric_of(study, run_nominal(study, "cruise").run, "peak_speed_m_s"), 1.25 * cruise);
  const Push& push = study.scenario("push").pushes.at(0);
  EXPECT_GT(push.force_x * push.duration / 1.4, 0.25);
  const Margins margins = nominal_margins(study).value();
  EXPECT_GT(margins.gain.value(), 2);
  EXPECT_LT(margins.lower_gain.value_or(0), 0.5);
  EXPECT_GT(margins.phase.value(), 30 * degree);
  EXPECT_EQ(trundle_cli({"qualify", folder / "mine.toml", "--engine", "fast"}).status, 0);
}

TEST(NewRobot, ASettingThatTheDesignMovesIsReportedUnlessTheUserHasFixedIt) {
  const Folder folder;
  Words words{"--mass", "1.3kg",    "--com-height", "60mm",         "--part", "17hs4401",
              "--part", "mpu-6050", "--part",       "lipo-3s-2200", "--force"};
  const Reply reply = describe("stepper-balancer", folder / "mine.toml", words);
  ASSERT_EQ(reply.status, 0) << reply.out << reply.errors;
  const double bandwidth = robot_value(load_study(folder / "mine.toml"), "gyro_bandwidth");
  EXPECT_THAT(reply.out, HasSubstr(fmt::format("filter at {} Hz, and not 256 Hz", bandwidth)));

  words.insert(words.end(), {"--set", "robot.gyro_bandwidth=256Hz"});
  describe("stepper-balancer", folder / "mine.toml", words);
  const Study fixed = load_study(folder / "mine.toml");
  EXPECT_EQ(robot_value(fixed, "gyro_bandwidth"), 256);
  EXPECT_DOUBLE_EQ(robot_value(fixed, "gyro_delay"), 0.00098);
}

TEST(NewRobot, ARobotThatCannotPassIsToldWhy) {
  const Folder folder;
  const auto told = [&](const std::string& kind, Words words) {
    words.emplace_back("--force");
    const Reply reply = describe(kind, folder / "mine.toml", words);
    EXPECT_EQ(reply.status, 1) << reply.errors;
    EXPECT_EQ(trundle_cli({"qualify", folder / "mine.toml", "--configuration", "nominal",
                           "--engine", "fast"})
                  .status,
              1);
    return reply.out;
  };
  EXPECT_THAT(told("balancer", {"--mass", "5kg", "--com-height", "80mm", "--part", "n20-12v-75"}),
              HasSubstr("too weak to reach half of its top speed"));
  EXPECT_THAT(told("balancer", {"--mass", "1kg", "--com-height", "80mm", "--free-speed", "50rpm"}),
              HasSubstr("wheels are too slow"));
  EXPECT_THAT(told("skid-steer", {"--mass", "3kg", "--part", "n20-12v-75"}),
              HasSubstr("too weak to skid round"));
}

TEST(NewRobot, BadAnswersAreNamedAndNothingIsWritten) {
  const Folder folder;
  const auto refusal = [&](const std::string& kind, const Words& words) {
    const Reply reply = describe(kind, folder / "mine.toml", words);
    EXPECT_EQ(reply.status, 2);
    EXPECT_FALSE(std::filesystem::exists(folder / "mine.toml"));
    return reply.errors;
  };
  EXPECT_THAT(refusal("balancer", {"--mass", "1kg"}), HasSubstr("--com-height: is needed"));
  EXPECT_THAT(refusal("balancer", {"--mass", "1kg", "--com-height", "80"}),
              HasSubstr("--com-height"));
  EXPECT_THAT(refusal("diff-driv", {"--mass", "1kg"}), HasSubstr("did you mean \"diff-drive\""));
  EXPECT_THAT(refusal("diff-drive", {"--mass", "1kg", "--holding-torque", "1"}),
              HasSubstr("means nothing"));
  EXPECT_THAT(refusal("diff-drive", {"--mass", "1kg", "--part", "17hs4401"}),
              HasSubstr("is a stepper"));
  EXPECT_THAT(refusal("diff-drive", {"--mass", "1kg", "--part", "tt-48", "--gear-ratio", "30"}),
              HasSubstr("--gear-ratio: the part tt-48 has its own"));
  EXPECT_THAT(refusal("skid-steer", {"--mass", "1kg", "--wheelbase", "50mm"}),
              HasSubstr("overlap"));
  EXPECT_THAT(refusal("mecanum", {"--mass", "1kg", "--free-speed", "300rpm", "--stall-torque", "5",
                                  "--stall-current", "1"}),
              HasSubstr("--stall-torque"));
}

TEST(NewRobot, EveryPartOfTheCatalogueMakesAStudyThatUsesAllOfItsKeys) {
  for (const described::Kind& kind : described::all_kinds()) {
    for (const Part& part : built_in_parts()) {
      const std::string_view own = part.kind->name;
      if ((own == "motor" || own == "stepper") && own != kind.motor_kind) continue;
      SCOPED_TRACE(fmt::format("{} with {}", kind.name, part.name));
      const described::Description robot{.kind = &kind,
                                         .mass = 3,
                                         .wheel_diameter = 0.1,
                                         .track = 0.25,
                                         .com_height = 0.08,
                                         .parts = {part}};
      EXPECT_THAT(read_draft(described::draft_robot(robot)).warnings,
                  testing::ElementsAre(HasSubstr("guessed")));
    }
  }
}

}  // namespace
}  // namespace trundle::test
