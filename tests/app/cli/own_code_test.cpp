#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <cmath>
#include <cstdlib>
#include <numbers>

#include "core/robots/models.h"
#include "core/study/dynamics.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class OwnCodeRuns : public testing::Test {
 protected:
  /// A short scenario on that model.
  std::string study_of(std::string_view model, std::string_view more = {},
                       std::string_view scenario = {}) const {
    return folder.write(
        "study.toml", fmt::format("model = '{}'\n{}\n[[scenarios]]\nname = 'go'\nduration = 1\n{}",
                                  model, more, scenario));
  }

  /// Logs each of its inputs, and gives these outputs.
  std::string spy(std::string_view inputs, std::string_view outputs) const {
    return folder.write("spy.py", fmt::format(R"(
INPUTS = "{}".split()
EFFORTS = dict({})
OUTPUTS = list(EFFORTS)
LOGS = [name.replace(".", "_") for name in INPUTS]
def update(seen, _):
    return dict(zip(LOGS, seen.values()), **EFFORTS)
)",
                                              inputs, outputs));
  }

  Reply run(const std::string& study, const std::string& code, Words more = {}) const {
    more.insert(more.begin(),
                {"run", study, "--plugin", code, "--engine", "textbook", "--out", folder / "out"});
    return trundle_cli(more);
  }
  std::vector<Record> trace() const { return records_of(folder / "out/trace.csv", "t_s"); }
  static double number(const Record& row, const std::string& column) {
    return std::stod(row.at(column));
  }

  Folder folder;
};

TEST_F(OwnCodeRuns, EveryJointOfEveryRobotGetsItsOwnEffort) {
  for (const Model* model : all_models()) {
    std::vector<std::string> outputs;
    for (const Signal& input : model->dynamics->inputs) {
      std::string joint(input.name.substr(0, input.name.rfind(' ')));
      std::ranges::replace(joint, ' ', '_');
      outputs.push_back(
          fmt::format("{}={}", joint, 0.05 * static_cast<double>(outputs.size() + 1)));
    }
    const std::string code = spy("time", fmt::format("{}", fmt::join(outputs, ",")));
    const Reply reply = run(study_of(model->name), code);
    ASSERT_LT(reply.status, 2) << reply.errors;
    const Record row = trace().at(20);
    for (const std::string& output : outputs) {
      const std::string joint = output.substr(0, output.find('='));
      const std::string column = joint == "force"    ? "force_n"
                                 : joint == "torque" ? "torque_n_m"
                                                     : joint + "_torque_n_m";
      // A balancer's drives lose 0.012 N·m.
      EXPECT_NEAR(number(row, column), std::stod(output.substr(joint.size() + 1)), 0.015)
          << model->name << ' ' << joint;
    }
  }
}

TEST_F(OwnCodeRuns, ASteeredWheelFollowsTheCodeOrElseTheCommand) {
  run(study_of("swerve", "", "commands = [{ at = 0, duration = 1, sideways_speed = 0.2 }]"),
      spy("front_left_steering_angle rear_right_steering_angle",
          "left=0, right=0, front_left_steering=0.3"));
  const Record last = trace().back();
  EXPECT_NEAR(number(last, "plugin_front_left_steering_angle"), 0.3, 1e-3);
  EXPECT_NEAR(std::abs(number(last, "plugin_rear_right_steering_angle")), std::numbers::pi / 2,
              0.01);
}

TEST_F(OwnCodeRuns, RawSignalsAgreeWithTheTrueMotion) {
  const std::string code =
      spy("accelerometer_x accelerometer_y accelerometer_z gyro_z left_encoder_counts "
          "right_encoder_angle battery_voltage asked_speed command_speed robot.track",
          "left=1, right=2");
  run(study_of("diff-drive",
               "robot = { gyro_noise = 0, gyro_bias = 0.05, encoder_counts = 1000, "
               "wheel_radius = 0.1, track = 0.5 }\ncontroller = { acceleration = 1 }",
               "commands = [{ at = 0.9, duration = 1, speed = 1 }]"),
      code);
  const auto rows = trace();
  const Record& last = rows.back();
  const Record& before = rows.at(rows.size() - 3);
  const double speed = number(last, "speed_m_s");
  const double turning = number(last, "yaw_rate_rad_s");
  const double gaining = (speed - number(before, "speed_m_s")) / (1 - number(before, "t_s"));
  EXPECT_NEAR(number(last, "plugin_accelerometer_x"), gaining, 0.03 * gaining);
  EXPECT_NEAR(number(last, "plugin_accelerometer_y"), speed * turning, 0.05 * speed * turning);
  EXPECT_NEAR(number(last, "plugin_accelerometer_z"), 9.81, 0.01);
  EXPECT_NEAR(number(last, "plugin_gyro_z"), turning + 0.05, 0.02 * turning);
  const double left = number(last, "plugin_left_encoder_counts") * 2 * std::numbers::pi / 1000;
  const double heading = number(last, "yaw_rad");
  EXPECT_NEAR((number(last, "plugin_right_encoder_angle") - left) * 0.1 / 0.5, heading,
              0.04 * heading);
  EXPECT_GT(number(last, "plugin_battery_voltage"), 5);
  EXPECT_EQ(number(last, "plugin_asked_speed"), 1);
  EXPECT_LT(number(last, "plugin_command_speed"), 0.5);
  EXPECT_EQ(number(last, "plugin_robot_track"), 0.5);
}

TEST_F(OwnCodeRuns, RawSignalsAreLateAndHeedEvents) {
  const std::string code = spy("gyro_z", "left=0, right=0");
  run(study_of("diff-drive", "robot = { gyro_noise = 0, sensor_delay = 0.2 }",
               "events = [{ at = 0.5, set = { gyro_bias = 0.1 } }]"),
      code);
  for (const Record& row : trace()) {
    const double time = number(row, "t_s");
    if (std::abs(time - 0.7) < 0.025) continue;
    EXPECT_NEAR(number(row, "plugin_gyro_z"), time < 0.7 ? 0 : 0.1, 1e-9) << time;
  }
}

TEST_F(OwnCodeRuns, AChipsAxesHaveItsRangeAndCounts) {
  run(study_of("balancer", "robot = { imu = 'chip', accelerometer_range = 5, gyro_step = 0.25 }",
               "start = { pitch = 0.1 }"),
      spy("accelerometer_z gyro_y", "left=0, right=0"));
  EXPECT_NEAR(number(trace().at(1), "plugin_accelerometer_z"), 5, 0.01);
  const double rate = number(trace().at(30), "plugin_gyro_y");
  EXPECT_GT(rate, 0);
  EXPECT_EQ(std::fmod(rate, 0.25), 0);
}

TEST_F(OwnCodeRuns, WhatTheRobotLacksIsRefusedWithWhatItHas) {
  const auto refusal = [&](const char* model, const char* inputs, const char* outputs) {
    const Reply reply = run(study_of(model), spy(inputs, outputs));
    EXPECT_EQ(reply.status, 2);
    return reply.errors;
  };
  EXPECT_THAT(refusal("diff-drive", "pitch", "left=0, right=0"),
              AllOf(HasSubstr("\"pitch\", which this robot lacks"), HasSubstr("gyro_z, left_enc")));
  EXPECT_THAT(refusal("balancer", "gyro_y", "left=0, right=0"), HasSubstr("robot.imu"));
  EXPECT_THAT(refusal("pendulum", "time", "force=0"), HasSubstr("It has torque"));
  EXPECT_THAT(refusal("mecanum", "time", "left=0"), HasSubstr("for front_right, rear_right"));
}

TEST_F(OwnCodeRuns, ParametersAreKeysAndLogsAreColumns) {
  const std::string code = folder.write("push.py", R"(
OUTPUTS = ["force"]
PARAMETERS = {"Push": 1.5}
LOGS = ["twice_n"]
def update(_, given):
    return {"force": given["Push"], "twice_n": 2 * given["Push"]}
)");
  const std::string study =
      study_of("mass-spring-damper",
               "metrics = [{ name = 'most', formula = 'max(plugin_twice_n)', at_most = 4 }]");
  EXPECT_THAT(run(study, code).out, testing::Not(HasSubstr("most was")));
  EXPECT_EQ(number(trace().back(), "plugin_twice_n"), 3);
  run(study, code, {"--set", "plugin.set.Push=2.5"});
  EXPECT_NEAR(number(trace().back(), "force_n"), 2.5, 1e-6);
  EXPECT_THAT(records_of(folder / "out/runs.csv", "passed").at(0).at("failed_gates"),
              HasSubstr("most"));
  EXPECT_EQ(trundle_cli({"verify", folder / "out", "--rerun", "--plugin", code}).status, 0);
  EXPECT_THAT(run(study, code, {"--set", "plugin.set.Pash=2"}).errors, HasSubstr("\"Push\""));
}

TEST_F(OwnCodeRuns, AFaultInPythonFailsTheRunWithItsCause) {
  for (const auto& [fault, words] :
       {std::pair{"1 / 0", "raised ZeroDivisionError (division by zero) on line 5 of bad.py"},
        {"raise SystemExit(3)", "raised SystemExit (3) on line 5"},
        {"import os; os.abort()", "crashed"},
        {"return {}", "returned no number for \"force\""},
        {"return None", "returned NoneType"},
        {"return {'force': float('nan')}", "returned NaN"}}) {
    const std::string code = folder.write(
        "bad.py", fmt::format("INPUTS = ['time']\nOUTPUTS = ['force']\ndef update(seen, _):\n"
                              "  if seen['time'] > 0.5:\n    {}\n  return {{'force': 0}}\n",
                              fault));
    const Reply reply = run(study_of("mass-spring-damper"), code);
    EXPECT_EQ(reply.status, 1);
    EXPECT_THAT(reply.out, HasSubstr(std::string("your controller ") + words));
  }
}

TEST_F(OwnCodeRuns, APythonFileThatIsNoControllerIsRefused) {
  const std::string sound = "OUTPUTS = ['force']\ndef update(a, b): pass\n";
  for (const auto& [text, words] :
       {std::pair<std::string, const char*>{"x = 1", "no function update"},
        {"\n\ndef (", "on line 3 of bad.py"},
        {"import no_such_module", "ModuleNotFoundError"},
        {"def update(a, b): pass", "declares no output"},
        {sound + "INPUTS = 'time'", "not a list of names"},
        {sound + "LOGS = ['a,b']", "letters, digits and _"},
        {sound + "LOGS = ['a', 'a']", "twice"},
        {sound + "PARAMETERS = {'k': float('inf')}", "not finite"},
        {sound + "PARAMETERS = {'k': (1, 2)}", "neither a number"}}) {
    const Reply reply = run(study_of("mass-spring-damper"), folder.write("bad.py", text));
    EXPECT_EQ(reply.status, 2);
    EXPECT_THAT(reply.errors, HasSubstr(words));
  }
}

TEST_F(OwnCodeRuns, AStudyThatMentionsAPythonFileDoesNotRunIt) {
  folder.write("own.py", fmt::format("open('{}', 'w')", folder / "loaded"));
  const Reply reply = trundle_cli(
      {"linear", study_of("cart-pole",
                          "controller = { type = 'plugin' }\nhardware = { plugin = 'own.py' }\n"
                          "plugin = { set = { k = 1 } }")});
  EXPECT_THAT(reply.errors, HasSubstr("only if you agree"));
  EXPECT_FALSE(std::filesystem::exists(folder / "loaded"));
}

TEST_F(OwnCodeRuns, ThePythonExampleBalancesTheCartPole) {
  EXPECT_EQ(run("cart-pole", source_path("resources/plugin/cart_pole_example.py").string()).status,
            0);
}

}  // namespace

}  // namespace trundle::test
