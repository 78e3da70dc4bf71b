#include "core/analysis/caveats.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/files/built_in_studies.h"
#include "core/files/encoding.h"
#include "core/study/format/study_editor.h"
#include "core/study/format/study_reader.h"
#include "core/study/guesses.h"
#include "physics/engines.h"
#include "tests/support/support.h"
#include "tests/support/urdf_samples.h"

namespace trundle::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::string verdict_case(const std::string& name) {
  return source_path("tests/samples/verdicts/" + name + ".toml").string();
}

/// The caveats in the command's summary.json, each of which it must also have printed.
Words caveats_of(Words words, const Folder& folder = {}) {
  words.insert(words.end(), {"--out", folder / "out"});
  const Reply reply = trundle_cli(words);
  EXPECT_LE(reply.status, 1) << reply.errors;
  Words caveats = nlohmann::json::parse(text_of(folder / "out/summary.json"))["warnings"];
  for (const std::string& caveat : caveats)
    EXPECT_THAT(reply.out + reply.errors, HasSubstr(caveat));
  return caveats;
}

TEST(Caveats, AreTheSameInEveryMedium) {
  for (const char* name : {"gates-off", "late-push", "never", "step-check"}) {
    const Folder folder;
    const Words caveats = caveats_of({"qualify", verdict_case(name)}, folder);
    ASSERT_THAT(caveats, Not(IsEmpty())) << name;
    for (const std::string& caveat : caveats) {
      EXPECT_THAT(text_of(folder / "out/junit.xml"), HasSubstr(escape_markup(caveat)));
      EXPECT_THAT(text_of(folder / "out/report.html"), HasSubstr(escape_markup(caveat)));
    }
  }
}

TEST(Caveats, FailACommandOnlyUnderStrict) {
  EXPECT_EQ(trundle_cli({"run", verdict_case("late-push")}).status, 0);
  const Reply strict = trundle_cli({"run", verdict_case("late-push"), "--strict"});
  EXPECT_EQ(strict.status, 1);
  EXPECT_THAT(strict.errors, HasSubstr("--strict allows none"));
  EXPECT_EQ(trundle_cli({"run", "diff-drive", "--strict"}).status, 0);
}

TEST(Caveats, BuiltInStudiesHaveNone) {
  for (const auto shelf : {built_in_studies(), built_in_presets()}) {
    for (const auto& [name, text] : shelf) {
      const Study study = read_study({std::string(name), std::string(text), true});
      // A kit says which of its figures nobody has measured.
      const auto only_guesses = testing::Each(HasSubstr("guessed, not measured"));
      const bool is_kit = name == "balboa" || name == "tumbller" || name == "balanduino";
      const auto usual = testing::Conditional(is_kit, only_guesses, IsEmpty());
      EXPECT_THAT(study_caveats(study, all_engines().choose(*study.model).name()), usual) << name;
      EXPECT_THAT(feature_caveats(study, all_engines().quickest(*study.model), study.scenarios, {}),
                  IsEmpty())
          << name;
      EXPECT_THAT(caveats_of({"run", std::string(name)}), usual) << name;
    }
  }
}

TEST(Caveats, NameWhatTheEngineIgnores) {
  const Words command{"qualify", verdict_case("rolling"), "--samples", "4", "--engine"};
  const auto on = [&](const char* engine) {
    Words words = command;
    words.emplace_back(engine);
    return caveats_of(words);
  };
  EXPECT_THAT(on("textbook"),
              Contains("robot.rolling_resistance and uncertainty.rolling_resistance have no effect "
                       "on textbook"));
  EXPECT_THAT(on("bullet"), IsEmpty());
}

TEST(Caveats, NameWhatASettingOrTheControllerIgnores) {
  const Study study = study_from(R"(
    robot = {duty_deadband = "5 %"}
    uncertainty = {imu_height = [0.04, 0.06]}
    controller = {angle_kp = 5}
    [[scenarios]]
    name = "drifts"
    events = [{at = 1, set = {pitch_gyro_bias = 0.1}}])");
  EXPECT_THAT(
      study.warnings,
      ElementsAre(R"(controller.angle_kp has no effect unless controller.type = "pid")",
                  R"(robot.duty_deadband has no effect while robot.drive = "torque")",
                  "uncertainty.imu_height and the event on pitch_gyro_bias in scenario drifts "
                  R"(have no effect while robot.imu = "estimate")"));
  EXPECT_THAT(
      study_from("scenarios = [{name = 'a', pushes = [{at = 1, force_y = 9}]}]", "cart-pole")
          .warnings,
      ElementsAre("pushes.force_y has no effect on this robot"));
}

TEST(Caveats, NameAnIgnoredColumnOfAFileOfRobots) {
  const Folder folder;
  const std::string robots = folder.write("robots.csv", "configuration,gyro_bias\ndrifting,0.1\n");
  EXPECT_THAT(caveats_of({"run", "diff-drive", "--configurations", robots}),
              ElementsAre(HasSubstr("gyro_bias of configuration drifting has no effect")));
}

TEST(Caveats, NoAnalysisAnswersForAnIgnoredKey) {
  const auto refusal = [](const Words& words) {
    const Reply reply = trundle_cli(words);
    EXPECT_EQ(reply.status, 2);
    return reply.errors;
  };
  EXPECT_THAT(refusal({"tolerance", "balancer", "--vary", "duty_deadband"}),
              HasSubstr("has no effect while robot.drive"));
  EXPECT_THAT(refusal({"tolerance", "balancer", "--vary", "friction", "--engine", "textbook"}),
              HasSubstr("has no effect on textbook"));
  EXPECT_THAT(refusal({"tolerance", "balancer", "--vary", "sensor_delay", "--scenario",
                       "25ms-sensor-delay"}),
              HasSubstr("while scenario 25ms-sensor-delay sets it"));
  EXPECT_THAT(refusal({"tune", "balancer", "--vary", "filter_time"}),
              HasSubstr("has no effect while robot.imu"));
  EXPECT_THAT(caveats_of({"sweep", "diff-drive", "--vary", "gyro_bias", "--values", "0,0.1"}),
              ElementsAre(HasSubstr("the sweep of gyro_bias shows nothing")));
  EXPECT_THAT(trundle_cli({"sensitivity", verdict_case("rolling"), "--set",
                           "uncertainty.gyro_bias=[0,0.1]", "--samples", "16"})
                  .out,
              HasSubstr("no effect while controller.feedback"));
}

TEST(Caveats, TuneOwnsUpToFailuresThatTheFreshRobotsMiss) {
  int lucky_draws = 0;
  for (const char* seed : {"1", "2", "3", "4", "5"}) {
    const Reply reply =
        trundle_cli({"tune", "balancer", "--scenario", "forward-2m", "--rounds", "1", "--samples",
                     "16", "--vary", "q_pitch", "--set", "gates.rms_current=0.75", "--seed", seed});
    const bool was_lucky =
        reply.status == 0 && !testing::Value(reply.out, testing::ContainsRegex("best. +16/16"));
    EXPECT_EQ(testing::Value(reply.out, HasSubstr("that it was tuned on")), was_lucky) << seed;
    lucky_draws += was_lucky ? 1 : 0;
  }
  EXPECT_GT(lucky_draws, 0);
}

TEST(Caveats, ExploringLeavesTheQuickEngineIfItIgnoresARange) {
  const Folder folder;
  const std::string study = folder.write("casters.toml", R"(model = "diff-drive"
    uncertainty = {caster_mass = [0.1, 0.3]}
    scenarios = [{name = "short", duration = 0.1}])");
  EXPECT_THAT(caveats_of({"envelope", study, "--samples", "2"}, folder), IsEmpty());
  EXPECT_EQ(nlohmann::json::parse(text_of(folder / "out/summary.json"))["engine"], "bullet");
}

TEST(Caveats, NameAGateThatIsNotJudged) {
  EXPECT_THAT(
      caveats_of({"run", verdict_case("cut-stop"), "--scenario", "ends-still-rolling"}),
      ElementsAre("scenario ends-still-rolling ends too soon for the gate stopping to be judged"));
  EXPECT_THAT(study_from("gates = {recovery = 3}\nscenarios = [{name = 'stand'}]").warnings,
              ElementsAre(HasSubstr("gates.recovery is never judged")));
  EXPECT_THAT(caveats_of({"run", verdict_case("gates-off")}),
              Contains(HasSubstr("the robot fell in 1 run that passed")));
}

TEST(Caveats, AScenariosOwnGateIsJudgedWhereverItIsMeasured) {
  const Reply reply = trundle_cli({"run", verdict_case("own-gate"), "--scenario", "own-gate"});
  EXPECT_EQ(reply.status, 1);
  EXPECT_THAT(reply.out, HasSubstr("FAIL: travel was"));
  EXPECT_THAT(reply.errors,
              HasSubstr("scenario own-gate sets the gate recovery, which cannot be judged"));
}

TEST(Caveats, NameAFeatureThatNoWheelReaches) {
  EXPECT_THAT(caveats_of({"run", verdict_case("never")}),
              ElementsAre(AllOf(HasSubstr("never-reached"), HasSubstr("slab"))));
  // The wheels are at y = ±0.115 m, so the robot straddles the first patch and crosses the second.
  const Study study = study_from(R"([[scenarios]]
    name = "ice"
    duration = 4
    commands = [{speed = 0.3}]
    features = [{shape = "patch", x_from = 0.3, x_to = 0.5, y_from = -0.1, y_to = 0.1, grip = 0.1},
                {shape = "patch", x_from = 0.6, x_to = 0.601, y_from = 0.1, y_to = 0.2, grip = 0.9}])");
  for (const char* engine : {"bullet", "fast"}) {
    EXPECT_THAT(
        feature_caveats(study, all_engines().choose(*study.model, engine), study.scenarios, {}),
        ElementsAre(HasSubstr("(features.1)")));
  }
}

TEST(Caveats, NameAStepThatIsTooCoarse) {
  EXPECT_THAT(caveats_of({"run", verdict_case("coarse")}),
              Contains(HasSubstr("robot.physics_rate is too coarse")));
  EXPECT_THAT(caveats_of({"qualify", verdict_case("step-check")}),
              ElementsAre(HasSubstr("the step_check of s disagrees")));
  // Euler's steps feed a ringing spring energy, so it swings past the travel gate.
  const Folder folder;
  const std::string study = folder.write("spring.toml", R"(model = "mass-spring-damper"
    robot = {integrator = "euler", time_step = 0.1, damping = 0.1}
    scenarios = [{name = "ring", controller_on = false, start = {position = 0.15}}])");
  EXPECT_THAT(caveats_of({"run", study}),
              ElementsAre(AllOf(HasSubstr("robot.integrator is too coarse"),
                                HasSubstr("it fails, but passes"))));
}

TEST(Caveats, NameAStepTooCoarseEvenForRk4) {
  // Its steps drain a swing that has next to no damping.
  const Folder folder;
  const std::string study = folder.write("swing.toml", R"(model = "pendulum"
    robot = {mass = 0.4, length = 0.1, damping = 0.0001, integrator = "rk4", time_step = 0.15}
    controller = {type = "open-loop"}
    gates = {settling = 8, overshoot = false}
    scenarios = [{name = "release", duration = 15, start = {angle = "20 deg"}}])");
  EXPECT_THAT(caveats_of({"run", study}), Contains(HasSubstr("but fails with exact")));
}

TEST(Caveats, NameWhatAScenarioLeavesUndone) {
  const Study study = study_from(R"(
    robot = {separation_after = 20}
    [[scenarios]]
    name = "a"
    duration = 8
    commands = [{at = 1, duration = 1, speed = 0.2}, {at = 0, speed = 0.1}]
    pushes = [{at = 7.999, duration = 1, force_x = 100}]
    events = [{at = 1, ramp = 500, set = {battery_voltage = 0}}]
    features = [{shape = "patch", height = 0.2}])");
  EXPECT_THAT(study.warnings,
              ElementsAre(HasSubstr("ends just as its push"), HasSubstr("has finished its ramp"),
                          HasSubstr("commands.1 of scenario a"), HasSubstr("a patch is flat"),
                          HasSubstr("the gate separation is not judged")));
  EXPECT_THAT(study_from("gates = {saturation = 1}", "diff-drive").warnings,
              ElementsAre(HasSubstr("the saturation gate is 100 %")));
}

TEST(Caveats, NameARangeThatTheChosenScenarioSetsAside) {
  const Folder folder;
  const std::string study = folder.write("cart.toml", R"(model = "diff-drive"
    uncertainty = {friction = [0.01, 0.8]}
    scenarios = [{name = "own", duration = 0.5, robot = {friction = 0.7}},
                 {name = "event", duration = 0.5, events = [{at = 0, set = {friction = 0.7}}]},
                 {name = "free", duration = 0.5}])");
  for (const std::string name : {"own", "event"}) {
    EXPECT_THAT(
        caveats_of({"qualify", study, "--samples", "2", "--scenario", name}),
        ElementsAre("uncertainty.friction has no effect while scenario " + name + " sets it"));
    EXPECT_EQ(trundle_cli({"tolerance", study, "--vary", "friction", "--scenario", name}).status,
              2);
  }
  EXPECT_THAT(caveats_of({"qualify", study, "--samples", "2"}), IsEmpty());
}

TEST(Caveats, NameACommandThatAPassingRobotDidNotFollow) {
  const Folder folder;
  const std::string study = folder.write("cart.toml", R"(model = "diff-drive"
    scenarios = [{name = "spin", duration = 4, commands = [{turn_rate = 0.6, ramp_up = 1}]}])");
  EXPECT_THAT(caveats_of({"run", study}), IsEmpty());
  EXPECT_THAT(caveats_of({"run", study, "--set", "scenarios.spin.controller_on=false"}),
              ElementsAre(HasSubstr("passes spin with only 0 % of the turn")));
}

TEST(Caveats, NameASwingThatIsStillGrowing) {
  // This loop bears 71.1 ms of delay.
  const Folder folder;
  const std::string study = folder.write("pole.toml", R"(model = "cart-pole"
    controller = {type = "lqr", q_position = 60, q_angle = 100, r_force = 0.3}
    scenarios = [{name = "step", duration = 6, start = {target = 0.025}}]
    [robot]
    cart_mass = 1.2
    pole_mass = 0.3
    pole_length = 0.8
    max_force = 25
    drive_lag = "4 ms"
    time_step = "10 ms")");
  EXPECT_THAT(caveats_of({"run", study, "--set", "robot.sensor_delay=69ms"}), IsEmpty());
  EXPECT_THAT(caveats_of({"run", study, "--set", "robot.sensor_delay=72.5ms"}),
              ElementsAre(HasSubstr("passes step only because it ends")));
}

TEST(Caveats, NameWhatLinearAnalysisLeavesOut) {
  EXPECT_THAT(caveats_of({"linear", "hobby-balancer", "--samples", "1"}), IsEmpty());
  EXPECT_THAT(
      caveats_of({"linear", "balancer", "--samples", "1", "--set", "robot.loop_jitter=5ms"}),
      ElementsAre(HasSubstr("leaves out robot.loop_jitter")));
  for (const std::string key : {"loop_jitter", "body_width"}) {
    EXPECT_THAT(trundle_cli({"linear", "balancer", "--samples", "1", "--locus", key}).out,
                HasSubstr("Linear analysis leaves out " + key));
  }
}

TEST(Guesses, LastUntilTheValueIsEdited) {
  const Study study = study_from(
      "[robot]\nmass = 3  # guessed; kg\nfriction = 0.5  # guessed\ntrack = 0.3\n"
      "[guessed]\nmass = 3\nfriction = 0.5\ntrack = 0.25\n");
  EXPECT_THAT(study.warnings,
              ElementsAre("the robot's mass and friction are guessed, not measured"));

  // Confirming the same number is an edit too.
  StudyEditor editor(study);
  editor.set_nominal(study.model->robot.index("mass"), 3);
  const Study edited = editor.result();
  EXPECT_EQ(guesses_caveat(edited), "the robot's friction is guessed, not measured");
  EXPECT_THAT(edited.source.text, HasSubstr("mass = 3  # kg\n"));
  const Study measured =
      read_study({"", with_assignment(edited.source.text, "robot.friction=0.6")});
  EXPECT_THAT(measured.warnings, IsEmpty());
  EXPECT_THAT(measured.source.text, HasSubstr("friction = 0.6\n"));
}

TEST(Guesses, OfAnImportReachLimitsAndExports) {
  const Folder folder;
  const std::string urdf = folder.write(
      "robot.urdf",
      urdf_with(std::string(two_wheels) +
                R"(<xacro:ball name="front" x="0.15"/><xacro:ball name="rear" x="-0.15"/>)"));
  ASSERT_EQ(trundle_cli({"import", urdf, "--out", folder / "own"}).status, 0);
  const std::string study = folder / "own/study.toml";
  const auto names_friction = AllOf(HasSubstr("friction"), HasSubstr("guessed, not measured"));
  EXPECT_THAT(caveats_of({"export", study, "--format", "nav2"}, folder), Contains(names_friction));
  EXPECT_THAT(caveats_of({"limits", study}), Contains(names_friction));
  EXPECT_THAT(text_of(folder / "out/nav2.yaml"), HasSubstr("guessed, not measured"));
  EXPECT_THAT(trundle_cli({"export", study, "--format", "c"}).out, names_friction);
  EXPECT_THAT(caveats_of({"run", study, "--set", "robot.friction=0.6"}),
              Not(Contains(names_friction)));
}

TEST(Guesses, IncludeTheShapeOfABodyWithNoMass) {
  const Folder folder;
  const std::string urdf = folder.write("robot.urdf", R"(<robot name="bare"><link name="base"/>
    <link name="left"/><link name="right"/>
    <joint name="left" type="continuous"><parent link="base"/><child link="left"/>
      <origin xyz="0 0.1 0"/><axis xyz="0 1 0"/></joint>
    <joint name="right" type="continuous"><parent link="base"/><child link="right"/>
      <origin xyz="0 -0.1 0"/><axis xyz="0 1 0"/></joint></robot>)");
  const Reply reply = trundle_cli({"import", urdf, "--mass", "3", "--wheel-radius", "40mm",
                                   "--base", "diff-drive", "--out", folder / "own"});
  ASSERT_EQ(reply.status, 0) << reply.out << reply.errors;
  const Study study = read_study({"", text_of(folder / "own/study.toml")});
  for (const char* key : {"track", "com_height", "yaw_inertia"})
    EXPECT_TRUE(is_guessed(study, study.model->robot.index(key))) << key;
  for (const char* key : {"mass", "wheel_radius"})
    EXPECT_FALSE(is_guessed(study, study.model->robot.index(key))) << key;
}

TEST(Guesses, IncludeAFrictionFromTheTableOfFloors) {
  EXPECT_THAT(caveats_of({"run", "diff-drive", "--wheel", "rubber", "--floor", "epoxy"}),
              Contains("the robot's friction is guessed, not measured"));
}

}  // namespace
}  // namespace trundle::test
