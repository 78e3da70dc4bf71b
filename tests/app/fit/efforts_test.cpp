#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <random>

#include "tests/app/fit/fitting.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

using FitsFromEfforts = FromLogs;

constexpr std::string_view plain_balancer = R"(format = 1
model = "balancer"
[robot]
mass = 1.2
com_height = 0.1
inertia_length = 0.1
inertia_height = 0.2
leg_length = 0
wheel_mass = 0.05
wheel_inertia = 6e-5
rolling_resistance = 0
drive = "voltage"
battery_voltage = 12
stall_torque = 0.5
free_speed = 30
current_limit = 100
drive_lag = 0
torque_deadband = 0
)";

/// That robot by the textbook's equations, under a controller that the study does not know.
std::string pendulum_log(double height, double strength) {
  constexpr double body = 1.1;
  constexpr double radius = 0.05;
  constexpr double rolling = 1.2 + 2 * 6e-5 / radius / radius;
  constexpr double step = 1e-4;
  const double inertia = body * (0.05 / 12 + height * height);
  std::mt19937 random(3);
  std::normal_distribution<double> noise(0, 2e-4);
  std::string text = "time,pitch,left_wheel_angle,voltage\n";
  double place = 0;
  double speed = 0;
  double pitch = 0.03;
  double rate = 0;
  double volts = 0;
  for (int i = 0; i < 50'000; ++i) {
    const double time = i * step;
    if (i % 100 == 0) {
      volts = 40 * pitch + 3 * rate + 14 * speed + 6 * place + std::sin(9 * time) +
              std::sin(2.3 * time) + std::sin(31 * time);
      text +=
          fmt::format("{},{},{},{}\n", time, pitch + noise(random), place / radius - pitch, volts);
    }
    const double torque = 2 * strength * 0.5 * (volts / 12 - (speed / radius - rate) / 30);
    const double coupling = body * height * std::cos(pitch);
    const double force = torque / radius + body * height * rate * rate * std::sin(pitch);
    const double moment = body * 9.81 * height * std::sin(pitch) - torque;
    const double determinant = rolling * inertia - coupling * coupling;
    speed += step * (inertia * force - coupling * moment) / determinant;
    rate += step * (rolling * moment - coupling * force) / determinant;
    place += step * speed;
    pitch += step * rate;
  }
  return text;
}

TEST_F(FitsFromEfforts, ABalancerNeedsNoController) {
  command({"fit", folder.write("robot.toml", plain_balancer),
           folder.write("log.csv", pendulum_log(0.13, 0.8)), "--fit", "com_height,motor_scale"});
  EXPECT_EQ(summary["source"], "efforts");
  EXPECT_NEAR(adopted("com_height"), 0.13, 0.003);
  EXPECT_NEAR(adopted("motor_scale"), 0.8, 0.04);
  EXPECT_GT(figure("/held_out/inside"), 0.85);
  EXPECT_LT(figure("/held_out/relative_width"), 0.1);
}

TEST_F(FitsFromEfforts, ALoggedTorqueDoesNotPassThroughTheDriveAgain) {
  const auto study = folder.write("robot.toml", R"(format = 1
model = "balancer"
[[scenarios]]
name = "go"
duration = 3
commands = [{ at = 0.2, duration = 1.5, speed = 0.3 }]
)");
  trundle_cli(
      {"run", study, "--set", "scenarios.go.robot.com_height=0.16", "--out", folder / "run"});
  command({"fit", study, folder / "run/trace.csv", "--from", "efforts", "--fit", "com_height",
           "--column", "left_duty=", "--column", "right_duty="});
  EXPECT_NEAR(fitted("com_height"), 0.16, 0.008);
}

TEST_F(FitsFromEfforts, ABalancerThatIsNeverUprightIsRefused) {
  std::string text = "time,pitch,duty\n";
  for (int row = 0; row < 300; ++row) text += fmt::format("{},2.8,0.3\n", row * 0.02);
  EXPECT_THAT(trundle_cli({"fit", "balancer", folder.write("log.csv", text)}).errors,
              HasSubstr("upright is zero"));
}

TEST_F(FitsFromEfforts, EachSidesDutyGivesTheMotorsAndTheInertia) {
  // Motors of 0.9 times 12 N·m at stall and 26 rad/s unloaded, on a battery that sags to 20 V.
  constexpr double radius = 0.08;
  constexpr double half_track = 0.17;
  std::string text = "time,left_duty,right_duty,battery_voltage,speed,yaw_rate\n";
  double speed = 0;
  double turning = 0;
  for (int i = 0; i < 4000; ++i) {
    const double left = 0.1 + 0.04 * (i / 500 % 3);
    const double right = 0.16 - 0.05 * (i / 700 % 2);
    const double battery = i < 2000 ? 24 : 20;
    if (i % 20 == 0)
      text += fmt::format("{},{},{},{},{},{}\n", i * 1e-3, left, right, battery, speed, turning);
    const auto force = [&](double duty, double rim) {
      return 0.9 * 12 * (duty * battery / 24 - rim / radius / 26) / radius;
    };
    const double on_left = force(left, speed - half_track * turning);
    const double on_right = force(right, speed + half_track * turning);
    speed += 1e-3 * (on_left + on_right - 0.6 * 25 * speed) / 25.5;
    turning += 1e-3 * ((on_right - on_left) * half_track - 0.8 * 1.5 * turning) /
               (1.5 + 0.5 * half_track * half_track);
  }
  const std::string log = folder.write("log.csv", text);
  command({"fit", folder.write("cart.toml", "format = 1\nmodel = \"diff-drive\"\n"), log,
           "--engine", "fast"});
  EXPECT_NEAR(adopted("motor_scale"), 0.9, 0.02);
  EXPECT_NEAR(adopted("free_speed"), 26, 0.3);
  EXPECT_NEAR(adopted("yaw_inertia"), 1.5, 0.05);
  EXPECT_THAT(trundle_cli({"fit", "omni", log}).errors, HasSubstr("and not omni"));
  EXPECT_THAT(trundle_cli({"fit", "diff-drive", log, "--fit", "battery_resistance", "--set",
                           "robot.battery_resistance=0.1"})
                  .errors,
              HasSubstr("is replaced by the log's efforts"));
}

TEST_F(FitsFromEfforts, OneStepGivesAMotor) {
  for (const std::string study : {"diff-drive", "hobby-balancer", "balboa"}) {
    command({"fit", study, sample("motor-pwm-step.csv")});
    EXPECT_NEAR(figure("/free_speed") / unit::rpm.si, 300, 0.3) << study;
    EXPECT_NEAR(figure("/time_constant"), 0.2, 0.001) << study;
    EXPECT_EQ(summary["fitted"]["ks"]["seen"], false) << study;
    EXPECT_TRUE(summary["adopted"].contains("free_speed")) << study;
  }
}

TEST_F(FitsFromEfforts, AnAdoptedDriveObeysItsConstants) {
  std::string text = "t,voltage,speed\n";
  double speed = 0.01;
  for (int row = 0; row < 400; ++row) {
    const double volts = 3 + row / 50 % 3;
    text += fmt::format("{},{},{}\n", row * 0.01, volts, speed);
    speed = std::lerp((volts - 0.6) / 8, speed, std::exp(-0.01 * 8 / 2.5));
  }
  const std::string log = folder.write("log.csv", text);
  for (const auto& [model, robot] :
       {std::pair{"diff-drive", "drive = \"voltage\"\nduty_deadband = 0.01"},
        {"diff-drive", "drive = \"voltage\"\nmotor_model = \"electrical\""},
        {"mecanum", "drive = \"voltage\"\ndrive_lag = 0"},
        {"ackermann", "drive = \"voltage\"\ndrive_lag = 0"}}) {
    command({"fit",
             folder.write("base.toml", fmt::format(R"(format = 1
model = "{}"
controller = {{ type = "kinematic", acceleration = 1000, braking = 1000 }}
[robot]
{}
[[scenarios]]
name = "steps"
duration = 3
commands = [{{ at = 0, duration = 1, speed = 0.3 }}, {{ at = 1, duration = 1, speed = 0.6 }},
            {{ at = 2, duration = 1, speed = 0.9 }}]
)",
                                                   model, robot)),
             log});
    trundle_cli({"run", folder / "out/study.toml", "--engine", "fast", "--out", folder / "run"});
    const std::string duty = model == std::string("diff-drive") ? "left_duty" : "rear_left_duty";
    command({"fit", model, folder / "run/trace.csv", "--from", "drive", "--column",
             "duty=" + duty + ":1"});
    EXPECT_NEAR(figure("/ks"), 0.6, 0.05) << model << robot;
    EXPECT_NEAR(figure("/kv"), 8, 0.08) << model << robot;
    EXPECT_NEAR(figure("/ka"), 2.5, 0.08) << model << robot;
  }
}

TEST_F(FitsFromEfforts, APublicBalboaLiesInsideItsEnvelope) {
  const char* place = std::getenv("TRUNDLE_PUBLIC_DATA");
  if (place == nullptr) GTEST_SKIP() << "TRUNDLE_PUBLIC_DATA is not set";
  command({"fit", "balboa", std::string(place) + "/logs/balboa/Test_Balboa_20231031_15h18.csv",
           "--column", "time=row:10ms", "--column", "battery_voltage=1:mV", "--column",
           "duty=2:0.0025", "--column", "left_wheel_angle=3:0.00625", "--column",
           "pitch=5:1.74533e-5", "--fit", "com_offset,motor_scale,gear_friction"});
  EXPECT_GT(figure("/held_out/inside"), 0.9);
}

}  // namespace
}  // namespace trundle::test
