#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <filesystem>

#include "core/export/firmware/arduino_sketch.h"
#include "core/study/format/study_editor.h"
#include "core/study/format/study_reader.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

/// Exports a study's sketch, and runs a command under it and under the built-in controller.
class EmulatedSketch : public testing::Test {
 protected:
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

  Folder folder;
};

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
      {"controller.type=lqi", "controller.estimator=kalman", "controller.kalman_r=10",
       "controller.observer=kalman", "controller.notch=true", "controller.notch_frequency=80",
       "controller.low_pass=first-order", "controller.low_pass_frequency=80"});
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
