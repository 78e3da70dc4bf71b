#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <filesystem>

#include "core/export/firmware/arduino_sketch.h"
#include "core/study/format/study_editor.h"
#include "core/study/format/study_reader.h"
#include "tests/support/skipping.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

/// Exports a study's sketch, and runs a command under it and under the built-in controller.
class EmulatedSketch : public testing::Test {
 protected:
  void SetUp() override { skip_without_emulator(); }

  void run_both(const std::string& command, const std::string& study, const Words& more = {}) {
    const Reply exported =
        trundle_cli({"export", study, "--format", "arduino", "--out", folder / "export"});
    ASSERT_EQ(exported.status, 0) << exported.errors;
    const std::string sketch = folder / ("export/" + sketch_path(load_study(study)));
    Words words{command, study};
    words.insert(words.end(), more.begin(), more.end());
    for (const std::string out : {"built-in", "sketch"}) {
      Words own = words;
      own.insert(own.end(), {"--out", folder / out});
      if (out == "sketch")
        own.insert(own.end(), {"--firmware", std::filesystem::path(sketch).parent_path().string()});
      const Reply reply = trundle_cli(own);
      ASSERT_LT(reply.status, 2) << reply.errors;
    }
  }

  /// A built-in study's robot and controller, with other wiring and one short drive.
  void expect_same_drive(const std::string& name, const std::string& wiring,
                         const Words& edits = {}, double tolerance = 0.02) {
    std::string text = load_study(name).source.text;
    text.erase(std::min(text.find("\n[firmware]"), text.find("\n[gates]")));
    text = fmt::format(R"({}
      [firmware]
      command = "{{asked_speed:.3f}} {{asked_turn_rate:.3f}}\n"
      {}
      [[scenarios]]
      name = "bend"
      duration = 4
      commands = [{{ at = 0.2, duration = 2, speed = 0.25, turn_rate = 0.6 }},
                  {{ at = 2.2, speed = -0.1, turn_rate = -0.3 }}])",
                       text, wiring);
    text = with_assignment(text, "opening_scenario=bend");
    for (const std::string& edit : edits) text = with_assignment(text, edit);
    ASSERT_NO_FATAL_FAILURE(run_both("run", folder.write("own.toml", text)));
    const Record wanted = records_of(folder / "built-in/trace.csv", "t_s").back();
    const Record found = records_of(folder / "sketch/trace.csv", "t_s").back();
    EXPECT_GT(std::stod(wanted.at("x_m")), 0.1);
    EXPECT_EQ(found.at("t_s"), wanted.at("t_s"));
    for (const char* column : {"x_m", "y_m", "yaw_rad"})
      EXPECT_NEAR(std::stod(found.at(column)), std::stod(wanted.at(column)), tolerance) << column;
    EXPECT_EQ(records_of(folder / "sketch/runs.csv", "passed").at(0).at("overruns"), "0");
  }

  /// In one scenario, cut short, for robots that are drawn from ranges much wider than the study's.
  void expect_same_verdicts(const std::string& study, const std::string& scenario,
                            const Words& edits) {
    constexpr std::size_t runs = 40;
    Words more{"--scenario", scenario, "--samples", std::to_string(runs)};
    for (const std::string& edit : edits) more.insert(more.end(), {"--set", edit});
    ASSERT_NO_FATAL_FAILURE(run_both("qualify", study, more));
    const auto wanted = records_of(folder / "built-in/runs.csv", "passed");
    const auto found = records_of(folder / "sketch/runs.csv", "passed");
    ASSERT_EQ(wanted.size(), runs);
    ASSERT_EQ(found.size(), runs);
    std::size_t failed = 0;
    std::size_t same = 0;
    for (std::size_t i = 0; i < runs; ++i) {
      failed += wanted[i].at("failed_gates").empty() ? 0U : 1U;
      same += wanted[i].at("passed") == found[i].at("passed") ? 1U : 0U;
    }
    EXPECT_GE(failed * 10, runs);
    EXPECT_LE(failed * 2, runs);
    EXPECT_GE(same * 100, runs * 95);
  }

  Folder folder;
};

TEST_F(EmulatedSketch, GetsTheHobbyBalancersVerdicts) {
  expect_same_verdicts(
      "hobby-balancer", "push",
      {"scenarios.push.duration=4", "scenarios.push.pushes.1.at=0.2", "uncertainty.mass=[0.5,2]",
       "uncertainty.com_height=[0.03,0.15]", "uncertainty.battery_voltage=[5,12.6]",
       "uncertainty.motor_scale=[0.4,1.1]", "uncertainty.friction=[0.2,0.8]"});
}

TEST_F(EmulatedSketch, GetsTheHobbyRoversVerdicts) {
  const std::string commands =
      "[{at=0.1,duration=1.1,speed=0.4},{at=1.2,duration=1.1,speed=-0.3,turn_rate=0.5}]";
  expect_same_verdicts("hobby-rover", "reverse",
                       {"scenarios.reverse.duration=3.6", "scenarios.reverse.commands=" + commands,
                        "uncertainty.mass=[0.8,4]", "uncertainty.battery_voltage=[6.2,8.4]",
                        "uncertainty.battery_resistance=[0.2,1]",
                        "uncertainty.duty_deadband=[0.05,0.4]", "uncertainty.friction=[0.1,0.9]"});
}

TEST_F(EmulatedSketch, IgnoresWhatIsNoCommandAndStopsAfterAFall) {
  const std::string junk = R"([{at=0.1,send="0.3\n"},{at=0.2,send="0.3 x\n0.3 0 1\nnan 0\n"},)"
                           R"({at=0.3,send="0.30000000000000000000000000000000000 0\n"}])";
  // The sketch is written for a lesser fall angle than the one that ends the run.
  ASSERT_EQ(trundle_cli({"export", "hobby-balancer", "--format", "arduino", "--set",
                         "robot.fall_angle=15deg", "--out", folder / "export"})
                .status,
            0);
  const Reply reply =
      trundle_cli({"run", "hobby-balancer", "--firmware", folder / "export/hobby_balancer", "--set",
                   R"(firmware.command="")", "--set", "scenarios.push.serial=" + junk, "--set",
                   "scenarios.push.pushes.1.force_x=15", "--out", folder / "out"});
  ASSERT_EQ(reply.status, 1) << reply.errors;
  const auto trace = records_of(folder / "out/trace.csv", "t_s");
  EXPECT_NEAR(std::stod(trace.at(590).at("x_m")), 0, 0.05);
  EXPECT_EQ(std::stod(trace.back().at("left_request_ratio")), 0);
}

TEST_F(EmulatedSketch, BalancesA32u4WithAnLsm6ds33AndXorEncoders) {
  expect_same_drive("hobby-balancer", R"(board = "leonardo"
    imu = { chip = "lsm6ds33", forward = "-z", up = "+x" }
    left = { pwm = "D10", dir = "PB2", invert = true, encoder = ["PB4", "PE2"], encoder_xor = true }
    right = { pwm = "D9", dir = "PB1", encoder = ["PE6", "PF0"], encoder_xor = true, encoder_invert = true })",
                    {"controller.estimator=mahony"});
}

TEST_F(EmulatedSketch, BalancesOnTwoPwmsAndPinChangesWithEveryPartOfTheController) {
  expect_same_drive(
      "hobby-balancer", R"(board = "uno"
    imu = { chip = "mpu6050", address = 0x69, forward = "+y", up = "-z" }
    left = { in1 = "D5", in2 = "D6", enable = "D4", encoder = ["A0", "A1"] }
    right = { in1 = "D9", in2 = "D10", enable = "D4", invert = true, encoder = ["A2", "D12"] })",
      {"controller.type=lqi", "controller.r_torque=100", "controller.estimator=kalman",
       "controller.kalman_r=10", "controller.observer=kalman", "controller.notch=true",
       "controller.notch_frequency=80", "controller.low_pass=first-order",
       "controller.low_pass_frequency=80"});
}

TEST_F(EmulatedSketch, BalancesOnSteppers) {
  expect_same_drive("stepper-balancer", R"(board = "nano"
    imu = { chip = "mpu6050", forward = "-x", up = "+y" }
    left = { step = "D2", dir = "D3", disable = "D8" }
    right = { step = "D4", dir = "D5", disable = "D8", invert = true })");
}

TEST_F(EmulatedSketch, DrivesARoverOnOneChannelOfEachEncoder) {
  expect_same_drive("hobby-rover", R"(board = "uno"
    left = { pwm = "D5", in1 = "D7", in2 = "D8", invert = true, encoder = ["D2"], counts = 748 }
    right = { pwm = "D6", in1 = "D9", in2 = "D10", encoder = ["D4"], counts = 748 })");
}

TEST_F(EmulatedSketch, DrivesASkidSteerWithAGyroAndPolledEncoders) {
  expect_same_drive("skid-steer", R"(board = "mega"
    serial = 2
    imu = { chip = "mpu6050" }
    left = { pwm = "D11", dir = "D40", encoder = ["D22", "D23"] }
    right = { pwm = "D6", dir = "D41", encoder = ["D2", "A8"] })",
                    {"robot.drive=voltage", "robot.encoder_counts=2000"});
}

}  // namespace

}  // namespace trundle::test
