#include <fmt/format.h>

#include <cmath>
#include <random>

#include "tests/app/fit/fitting.h"

namespace trundle::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

class FitsFromCommands : public FromLogs {
 protected:
  /// 8 s of steps in speed, answered with the lag that `lag_at` gives for each time.
  std::string lagging_log(const std::string& name, const std::function<double(double)>& lag_at,
                          unsigned seed = 1) const {
    std::mt19937 random(seed);
    std::normal_distribution<double> noise(0, 0.004);
    std::string text = "t,voltage,speed\n";
    double speed = 0;
    for (int row = 0; row < 800; ++row) {
      const double volts = 2 + 2 * (row / 50 % 3);
      text += fmt::format("{},{},{}\n", row * 0.01, volts, speed + noise(random));
      speed = std::lerp((volts - 0.5) / 2, speed, std::exp(-0.01 / lag_at(row * 0.01)));
    }
    return folder.write(name, text);
  }
};

TEST_F(FitsFromCommands, EveryBaseGivesItsMassBack) {
  for (const std::string model :
       {"skid-steer", "tracked", "ackermann", "mecanum", "omni", "swerve"}) {
    const bool strafes = load_study(model).model->moves_sideways();
    const auto study =
        folder.write("base.toml", fmt::format(R"(format = 1
model = "{}"
robot = {{ mass = 20 }}
controller = {{ acceleration = 1000, braking = 1000, yaw_acceleration = 1000, k_acceleration = 0, kp = 6, ki = 10 }}
[[scenarios]]
name = "weave"
duration = 2
commands = [{{ at = 0.1, duration = 0.8, speed = 0.2, turn_rate = 0.1 }},
            {{ at = 0.9, duration = 0.7, speed = 0.35, turn_rate = -0.1{} }}]
)",
                                              model, strafes ? ", sideways_speed = 0.1" : ""));
    trundle_cli({"run", study, "--set", "scenarios.weave.robot.mass=25", "--engine", "fast",
                 "--out", folder / "run"});
    command({"fit", study, folder / "run/trace.csv", "--fit", "mass", "--engine", "fast"});
    EXPECT_NEAR(adopted("mass"), 25, 0.5) << model;
    EXPECT_EQ(summary["rms_errors"].contains("sideways_speed_m_s"), strafes) << model;
  }
}

TEST_F(FitsFromCommands, ABalancerWithNoCommandStandsStill) {
  command({"fit", "hobby-balancer", sample("balancer-no-command.csv"), "--fit", "com_height",
           "--set", "robot.duty_deadband=0", "--engine", "fast"});
  EXPECT_THAT(reply.out, HasSubstr("told to stand still"));
  EXPECT_THAT(trundle_cli({"fit", "diff-drive", sample("balancer-no-command.csv")}).errors,
              HasSubstr("needs commanded_speed"));
}

TEST_F(FitsFromCommands, TheEnvelopeOfATrueModelHoldsAboutWhatItShould) {
  double mean = 0;
  for (unsigned seed = 0; seed < 8; ++seed) {
    command({"fit", "diff-drive",
             lagging_log(
                 "log.csv", [](double) { return 0.2; }, seed)});
    mean += figure("/held_out/inside") / 8;
    // 95 % of the noise lies within 1.96 sigma, but the band is at least 1 % of the swing.
    EXPECT_NEAR(figure("/held_out/signals/speed_m_s/width"), 0.02, 0.005);
    EXPECT_THAT(caveats(), IsEmpty());
  }
  EXPECT_GT(mean, 0.93);
  EXPECT_LT(mean, 1);
}

TEST_F(FitsFromCommands, WhatIsHeldOutNeverShapesTheEnvelope) {
  const auto band = [&](double late_speed) {
    std::string text = "t,cmd_v,speed\n";
    for (int row = 0; row < 200; ++row) {
      const double speed = 0.3 * (1 - std::exp(-row * 0.02 / 0.3));
      text += fmt::format("{},0.3,{}\n", row * 0.02, row < 150 ? speed : late_speed);
    }
    command({"fit", "diff-drive", folder.write("log.csv", text), "--fit", "mass,linear_damping",
             "--engine", "fast"});
    Words edges;
    for (const Record& row : records_of(folder / "out/fit.csv", "speed_high_m_s")) {
      if (row.at("held_out") == "true")
        edges.push_back(fmt::format("{:.9f}", std::stod(row.at("speed_high_m_s"))));
    }
    return edges;
  };
  const Words honest = band(0.3);
  EXPECT_EQ(honest.size(), 50U);
  EXPECT_EQ(band(0.4), honest);
  EXPECT_EQ(figure("/held_out/inside"), 0);
  EXPECT_THAT(caveats(), Contains(HasSubstr("holds only 0 % of speed")));
}

TEST_F(FitsFromCommands, AWideEnvelopeIsNoEvidence) {
  std::string text = "t,cmd_v,speed\n";
  for (int row = 0; row < 400; ++row)
    text += fmt::format("{},0.3,{}\n", row * 0.02, 0.3 + 0.2 * std::sin(row * 0.15));
  command(
      {"fit", "diff-drive", folder.write("log.csv", text), "--fit", "mass", "--engine", "fast"});
  EXPECT_GT(figure("/held_out/inside"), 0.9);
  EXPECT_EQ(summary["held_out"]["too_wide"], true);
  EXPECT_THAT(reply.out, HasSubstr("too wide to be evidence"));
}

// A robot of 32 kg made each of these.
TEST_F(FitsFromCommands, FilesFromRosGiveTheMass) {
  for (Words logs : {Words{sample("bag-mcap")},
                     {sample("plotjuggler.csv")},
                     {sample("ros-csv-two-files/cmd.csv"), sample("ros-csv-two-files/odom.csv")}}) {
    logs.insert(logs.begin(), {"fit", "diff-drive", "--fit", "mass", "--engine", "fast"});
    command(logs);
    EXPECT_NEAR(fitted("mass"), 32, 0.5) << logs.back();
    EXPECT_THAT(caveats(), IsEmpty());
  }
}

TEST_F(FitsFromCommands, OdometryIsNoWitnessToTheTrack) {
  command({"fit", "diff-drive", sample("bag-mcap"), "--fit", "mass", "--fit", "track", "--engine",
           "fast"});
  EXPECT_THAT(caveats(), Contains(HasSubstr("only repeat its own settings")));
}

TEST_F(FitsFromCommands, AVelocityDriveIsNoWitnessToTheMass) {
  const std::string study = folder.write("rover.toml", R"(model = "diff-drive"
robot = { drive = "velocity", gear_ratio = 20, rotor_inertia = 5e-5 }
controller = { type = "kinematic" }
scenarios = [{ name = "go", duration = 2, commands = [{ at = 0.2, speed = 0.3, turn_rate = 0.4, ramp_up = 1 }] }])");
  trundle_cli({"run", study, "--engine", "fast", "--out", folder / "run"});
  Words words{"fit", study, folder / "run/trace.csv", "--fit", "mass", "--engine", "fast"};
  command(words);
  EXPECT_THAT(caveats(), Contains(HasSubstr("hides the load")));
  words.insert(words.end(),
               {"--from", "efforts", "--column", "left_duty=", "--column", "right_duty="});
  command(words);
  EXPECT_THAT(caveats(), Contains(HasSubstr("change at 1000 Hz")));
}

TEST_F(FitsFromCommands, AnotherLogMayBeHeldOutWhole) {
  const std::string own = lagging_log("own.csv", [](double) { return 0.2; });
  command({"fit", "diff-drive", own, "--hold-out",
           lagging_log("laden.csv", [](double) { return 0.3; })});
  EXPECT_NEAR(fitted("ka"), 0.4, 0.005);
  EXPECT_EQ(figure("/held_out/samples"), 800);
  EXPECT_LT(figure("/held_out/inside"), 0.3);
  EXPECT_THAT(trundle_cli({"fit", "diff-drive", own, "--hold-out", own}).errors,
              HasSubstr("cannot be held out"));
}

}  // namespace
}  // namespace trundle::test
