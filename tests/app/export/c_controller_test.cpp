#include "core/export/firmware/c_controller.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <sstream>

#include "core/control/control_period.h"
#include "core/robots/legged/controller.h"
#include "core/robots/wheeled/layout.h"
#include "physics/engines.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Runs a study's built-in controller, and notes what its exported C must be given in each period,
/// and what it must then give. Each goes by its name in C.
class Replay {
 public:
  explicit Replay(const Study& study)
      : study_(&study), period_(control_period_of(study.model->robot, study.robot)) {
    const Scenario& scenario = study.scenarios.at(0);
    // Only the textbook engine's steering does exactly as its servos ask.
    const auto* engine = study.model->robot.find("steering_lag") ? "textbook" : "";
    const auto run =
        all_engines().choose(*study.model, engine).start(study, scenario, study.nominal());
    const std::int64_t stride = std::llround(period_ / run->time_step());
    row_.resize(study.model->channels.size());
    run->sample(row_);
    before_ = earlier_ = row_;
    for (int step = 0; step * period_ < duration; ++step) {
      const double time = step * period_;
      // It speeds up, reverses into a turn, and rests. Round numbers would have a slew reach zero
      // exactly at a step, which rounding could put either side.
      asked_ = time < 0.5 ? Twist{0.813, 0.517, 0.311} : Twist{};
      if (time >= 0.5 && time < 0.9) asked_ = {-0.607, -1.531, -0.419};
      run->steer(asked_.speed, asked_.turn_rate, asked_.sideways);
      run->steer_height(rise);
      run->advance(1);
      run->sample(row_);
      if (run->finished()) break;
      note_period();
      was_clipped_ = now("saturated_ratio");
      earlier_ = before_;
      before_ = row_;
      for (std::int64_t i = 1; i < stride; ++i) {
        run->advance(1);
        earlier_ = before_;
        run->sample(before_);
      }
    }
  }

  std::size_t periods() const { return wanted_.begin()->second.size(); }

  /// The most by which the C misses; an effort's miss is a share of the full effort.
  double greatest_miss(Precision precision) const {
    const Folder folder;
    const std::string code = controller_in_c(*study_, precision);
    folder.write("controller.c", code);
    const std::string command = fmt::format(
        "cc -std=c99 -pedantic -Wall -Wextra -Wconversion -Wshadow -Wdouble-promotion -Werror "
        "'{0}' "
        "-o '{1}' -lm && '{1}' > '{2}'",
        folder.write("main.c", harness(code, precision)), folder / "main", folder / "out");
    if (std::system(command.c_str()) != 0) return INFINITY;
    std::istringstream out(text_of(folder / "out"));
    double most = 0;
    for (std::size_t step = 0; step < periods(); ++step) {
      for (const auto& [name, values] : wanted_) {
        double found = 0;
        if (!(out >> found)) return INFINITY;
        const double size = name.starts_with("out.effort") ? full_effort() : 1;
        double miss = found - values[step];
        // A wheel that parks after a turn on the spot is a right angle from either of two goals.
        if (precision == Precision::single && name.starts_with("out.steering"))
          miss = std::remainder(miss, std::numbers::pi);
        most = std::max(most, std::abs(miss) / size);
      }
    }
    return most;
  }

 private:
  using Series = std::map<std::string, std::vector<double>>;
  static constexpr double duration = 1.8;  // s
  static constexpr double rise = -0.01;    // m

  double now(std::string_view column) const { return row_[channel_of(*study_, column)]; }
  double robot(std::string_view key) const {
    return study_->robot[study_->model->robot.index(key)];
  }
  void give(const std::string& name, double value) { given_[name].push_back(value); }
  bool is_teaching() const { return !study_->model->robot.find("drive"); }
  DriveKind drive() const { return static_cast<DriveKind>(std::lround(robot("drive"))); }

  double full_effort() const {
    if (is_teaching()) return robot(study_->model->name == "pendulum" ? "max_torque" : "max_force");
    if (takes_speed(drive())) return robot("free_speed");
    if (drive() == DriveKind::voltage) return 1;
    if (study_->model->has<wheeled::Layout>()) return robot("max_torque");
    return robot("stall_torque") * (robot("current_limit") - robot("free_current")) /
           (robot("stall_current") - robot("free_current"));
  }
  double limit() const {
    if (is_teaching()) return full_effort();
    const double supply = robot("battery_voltage") / robot("rated_voltage");
    if (drive() == DriveKind::velocity) return full_effort() * supply;
    if (drive() != DriveKind::torque || study_->model->has<wheeled::Layout>()) return full_effort();
    const double speed =
        std::max(std::abs(before_[channel_of(*study_, "left_wheel_speed_rad_s")]),
                 std::abs(before_[channel_of(*study_, "right_wheel_speed_rad_s")]));
    return std::clamp(robot("stall_torque") * (supply - speed / robot("free_speed")), 0.0,
                      full_effort());
  }
  void want_effort(std::size_t joint, double effort) {
    wanted_[fmt::format("out.effort[{}]", joint)].push_back(std::clamp(effort, -limit(), limit()));
  }

  void note_period() {
    give("in.limit", limit());
    give("in.was_clipped", was_clipped_);
    if (is_teaching()) return note_teaching();
    give("command.speed", asked_.speed);
    give("command.turn_rate", asked_.turn_rate);
    give("command.sideways_speed", asked_.sideways);
    give("in.speed", now("measured_speed_m_s"));
    give("in.yaw_rate", now("measured_yaw_rate_rad_s"));
    const auto* layout = study_->model->capabilities.find<wheeled::Layout>();
    if (layout != nullptr && !layout->has_casters()) return note_base(*layout);
    const double apart = now("measured_yaw_rate_rad_s") * robot("track") / 2;
    give("in.wheel_turn[0]", (now("measured_speed_m_s") - apart) * period_ / robot("wheel_radius"));
    give("in.wheel_turn[1]", (now("measured_speed_m_s") + apart) * period_ / robot("wheel_radius"));
    want_effort(0, now("left_request_ratio") * full_effort());
    want_effort(1, now("right_request_ratio") * full_effort());
    if (layout == nullptr) note_balancer();
  }

  void note_balancer() {
    const double tilt = now("measured_pitch_rad");
    give("in.pitch", tilt);
    give("in.accel_forward", -9.81 * std::sin(tilt));
    give("in.accel_up", 9.81 * std::cos(tilt));
    give("in.pitch_rate", now("measured_pitch_rate_rad_s"));
    if (reset_.empty()) reset_ = fmt::format("(REAL){}", before_[channel_of(*study_, "pitch_rad")]);
    if (study_->model->name == "legged-balancer") note_legs();
  }

  void note_legs() {
    if (!posture_) {
      posture_.emplace(record_from<legged::Parameters<double>>(study_->robot), robot("leg_angle"),
                       period_);
      reset_ += fmt::format(", (REAL){}", robot("leg_angle"));
    }
    // A servo reads its encoder at the start of a physics step.
    give("in.leg_angle[0]", earlier_[channel_of(*study_, "left_leg_angle_rad")]);
    give("in.leg_angle[1]", earlier_[channel_of(*study_, "right_leg_angle_rad")]);
    give("in.roll", now("estimated_roll_rad"));
    give("command.rise", rise);
    posture_->update(rise, now("estimated_roll_rad"),
                     record_from<legged::ControllerSettings>(study_->controller));
    wanted_["out.leg_goal[0]"].push_back(posture_->goals()[0]);
    wanted_["out.leg_goal[1]"].push_back(posture_->goals()[1]);
  }

  void note_base(const wheeled::Layout& layout) {
    give("in.sideways_speed", now("measured_sideways_speed_m_s"));
    std::size_t driven = 0;
    for (std::size_t i = 0; i < layout.wheels.size(); ++i) {
      std::string name(layout.wheels[i].name);
      std::ranges::replace(name, ' ', '_');
      give(fmt::format("in.wheel_turn[{}]", i),
           now(fmt::format("measured_{}_wheel_speed_rad_s", name)) * period_);
      if (layout.wheels[i].is_driven)
        want_effort(driven++, now(name + "_request_ratio") * full_effort());
      if (layout.wheels[i].is_steered) note_steering(layout, i);
    }
  }

  /// The goal shows in how far the servo turns in one physics step.
  void note_steering(const wheeled::Layout& layout, std::size_t wheel) {
    const std::size_t column = layout.channels.wheels.at(wheel).steer;
    const double share = -std::expm1(-1 / robot("physics_rate") / robot("steering_lag"));
    give(fmt::format("in.steering_angle[{}]", wheel), before_[column]);
    wanted_[fmt::format("out.steering_goal[{}]", wheel)].push_back(
        before_[column] + (row_[column] - before_[column]) / share);
  }

  void note_teaching() {
    const bool swings = study_->model->name == "pendulum";
    give("command.target", first_target(swings));
    give("command.speed", swings ? asked_.turn_rate : asked_.speed);
    give("in.position", now(swings ? "measured_angle_rad" : "measured_position_m"));
    give("in.velocity", now(swings ? "measured_rate_rad_s" : "measured_velocity_m_s"));
    if (study_->model->name == "cart-pole") {
      give("in.angle", now("measured_angle_rad"));
      give("in.rate", now("measured_rate_rad_s"));
    }
    want_effort(0, now(swings ? "filtered_request_n_m" : "filtered_request_n"));
    reset_ = "&in";
  }

  double first_target(bool swings) {
    const std::vector<double>& targets = given_["command.target"];
    return targets.empty() ? before_[channel_of(*study_, swings ? "target_rad" : "target_m")]
                           : targets.front();
  }

  /// It gives only what the exported structs have a field for.
  std::string harness(const std::string& code, Precision precision) const {
    const auto fields_of = [&](const std::string& type) {
      const std::size_t first = code.find("typedef struct " + type);
      return code.substr(first, code.find("} " + type) - first);
    };
    std::string data;
    std::string step;
    for (const auto& [name, values] : given_) {
      const std::string field =
          name.substr(name.find('.') + 1, name.find('[') - name.find('.') - 1);
      const std::string fields =
          fields_of(name.starts_with("in.") ? "controller_readings" : "controller_command");
      const auto has = [&](char end) {
        return fields.find(' ' + field + end) != std::string::npos;
      };
      if (!has(';') && !has(',') && !has('[')) continue;
      const std::size_t id = data.size();
      data += fmt::format("static const double d{}[] = {{{}}};\n", id, fmt::join(values, ",\n"));
      step += fmt::format("{} = ({})d{}[i];\n", name, field == "was_clipped" ? "int" : "REAL", id);
    }
    step += fmt::format("if (i == 0) controller_reset({});\n", reset_);
    step += "controller_step(&in, &command, &out);\n";
    for (const auto& [name, values] : wanted_)
      step += fmt::format("printf(\"%.17g\\n\", (double){});\n", name);
    return fmt::format(R"(#include "controller.c"
      #include <stdio.h>
      #define REAL {}
      {}
      int main(void) {{
        controller_readings in;
        controller_command command;
        controller_output out;
        for (int i = 0; i < {}; ++i) {{ {} }}
        return 0;
      }})",
                       precision == Precision::single ? "float" : "double", data, periods(), step);
  }

  const Study* study_;
  double period_;
  std::vector<double> row_, before_,
      earlier_;  // after this period's first step, and the two before
  Twist asked_;
  double was_clipped_ = 0;
  std::optional<legged::Posture> posture_;
  std::string reset_;  // the arguments of controller_reset
  Series given_, wanted_;
};

void expect_same_efforts(std::string_view model, std::string_view robot,
                         std::initializer_list<std::string_view> controllers,
                         std::string_view start = {}) {
  for (const std::string_view controller : controllers) {
    SCOPED_TRACE(fmt::format("{}; {}; {}", model, robot, controller));
    const Study study =
        study_from(fmt::format("robot = {{ sensor_delay = 0, {} }}\ncontroller = {{ {} }}\n"
                               "scenarios = [{{ name = 'own', duration = 5, start = {{ {} }} }}]",
                               robot, controller, start),
                   model);
    const Replay replay(study);
    EXPECT_GT(replay.periods(), 50U);
    EXPECT_LT(replay.greatest_miss(Precision::twice), 1e-6);
    EXPECT_LT(replay.greatest_miss(Precision::single), 1e-3);
  }
}

constexpr std::string_view with_filters = "notch = true, low_pass = 'second-order'";

TEST(ExportedC, IsTheBalancersWholeController) {
  // The built-in heading has a noise of its own, which no reading shows.
  const auto with = [](std::string_view keys) {
    return fmt::format("heading_noise = 0, battery_resistance = 0, {}", keys);
  };
  const std::string_view start = "pitch = '3 deg'";
  expect_same_efforts("balancer", with("current_limit = 1, leg_angle = '35 deg'"),
                      {"type = 'lqr'", "type = 'gains'", "type = 'lqi'", "type = 'poles'",
                       "observer = 'kalman'", "type = 'pid', distance_clamp = 0.01"},
                      start);
  expect_same_efforts("balancer", with("drive = 'voltage', imu = 'raw', pitch_gyro_bias = 0.01"),
                      {"type = 'pid', pwm_offset = 10", "estimator = 'mahony'",
                       "estimator = 'kalman', kalman_r = 10, observer = 'kalman'",
                       "notch = true, notch_frequency = 90, notch_depth = 0.7",
                       "low_pass = 'first-order', low_pass_frequency = 120",
                       "low_pass = 'second-order', low_pass_frequency = 120"},
                      start);
  expect_same_efforts("balancer", with("drive = 'velocity', imu = 'chip'"), {"type = 'lqi'"},
                      start);
  expect_same_efforts("balancer", with("drive = 'stepper'"), {"type = 'lqr'"}, start);
}

TEST(ExportedC, IsTheLeggedBalancersWholeController) {
  const std::string_view robot =
      "heading_noise = 0, servo_counts = 1e9, roll_bias = '2 deg', drive = 'voltage'";
  expect_same_efforts("legged-balancer", robot,
                      {"type = 'lqr'", "type = 'pid', levelling = false, trim_rate = false",
                       "type = 'lqi', observer = 'kalman'"});
  expect_same_efforts("legged-balancer", fmt::format("{}, axle_side = 'ahead', imu = 'raw'", robot),
                      {"type = 'lqr'"});
}

TEST(ExportedC, IsTheDifferentialDrivesWholeController) {
  for (const std::string_view drive : {"torque", "voltage", "velocity", "stepper"}) {
    expect_same_efforts("diff-drive", fmt::format("drive = '{}', max_torque = 1.5", drive),
                        {"feedback = 'true', anti_windup = true",
                         "feedback = 'encoders+gyro', k_acceleration = 1, acceleration = 2, "
                         "braking = 3, yaw_acceleration = 5",
                         "type = 'wheel-pid', feedback = 'encoders', wheel_kd = 0.1, "
                         "wheel_filter = 0.02, wheel_kf = 5, pwm_offset = 10"});
    if (drive != "torque")
      expect_same_efforts("diff-drive", fmt::format("drive = '{}'", drive), {"type = 'kinematic'"});
  }
  expect_same_efforts("diff-drive", "max_torque = 1.5", {with_filters});
}

TEST(ExportedC, IsEachBasesWholeController) {
  for (const std::string_view model :
       {"skid-steer", "tracked", "ackermann", "mecanum", "omni", "swerve"}) {
    const auto with = [&](std::string_view drive) {
      const bool steers = model == "ackermann" || model == "swerve";
      return fmt::format("drive = '{}'{}", drive,
                         steers ? ", steering_rate = 100, control_rate = 125" : "");
    };
    expect_same_efforts(model, with("torque"),
                        {"feedback = 'encoders', top_wheel_speed = 0.2", "type = 'wheel-pid'"});
    expect_same_efforts(
        model, with("voltage"),
        {"feedback = 'encoders+gyro', acceleration = 3, braking = 5", "type = 'kinematic'"});
    expect_same_efforts(model, with("velocity"), {"feedback = 'true', notch = true"});
  }
}

TEST(ExportedC, IsEachTeachingRobotsWholeController) {
  expect_same_efforts("cart-pole", "max_force = 3",
                      {"type = 'lqr'", "type = 'gains'", "type = 'lqi'", "type = 'poles'",
                       "observer = 'kalman'", with_filters},
                      "angle = '5 deg', target = 0.1");
  for (const std::string_view model : {"pendulum", "mass-spring-damper"}) {
    expect_same_efforts(model, model == "pendulum" ? "max_torque = 2" : "max_force = 4",
                        {"type = 'pid'", "type = 'lqr', feed_forward = false", "type = 'open-loop'",
                         "type = 'lqi', observer = 'kalman'", "type = 'poles'", with_filters},
                        "target = 0.6");
  }
}

TEST(ExportedC, AsAPlugInKeepsItsFiltersAndWorksInFloat) {
  const Folder folder;
  const std::string study = folder.write(
      "own.toml",
      "model = 'balancer'\ncontroller = { observer = 'kalman', notch = true, notch_frequency = 90 "
      "}\n"
      "scenarios = [{ name = 'go', duration = 4, commands = [{ at = 1, speed = 0.3 }] }]");
  const Reply exported = trundle_cli({"export", study, "--format", "c", "--precision", "float"});
  EXPECT_THAT(exported.out, HasSubstr("static const float k_pitch"));
  const std::string command = fmt::format("cc -std=c99 -shared -fPIC '{}' -o '{}'",
                                          folder.write("own.c", exported.out), folder / "own.so");
  ASSERT_EQ(std::system(command.c_str()), 0);
  trundle_cli({"run", study, "--out", folder / "built-in"});
  trundle_cli({"run", study, "--plugin", folder / "own.so", "--out", folder / "own"});
  const auto end_of = [&](const std::string& run) {
    return std::stod(records_of(folder / run + "/trace.csv", "t_s").back().at("x_m"));
  };
  EXPECT_NEAR(end_of("own"), end_of("built-in"), 1e-3);
}

TEST(ExportedC, KeepsAUsersTextInsideItsComment) {
  Study study = study_from(R"(description = "a */ b /* c ??/\n#error é \\")");
  study.source.name = "x*/y.toml";
  const std::string code = controller_in_c(study);
  EXPECT_THAT(code, HasSubstr(" * A * / b / * c ? ?/ #error _ /.\n"));
  EXPECT_THAT(code.substr(0, code.find("*/")), HasSubstr("z up."));
  EXPECT_THAT(comment_text("*·/ ·/ */*/"), Not(HasSubstr("*/")));
}

TEST(ExportedC, RefusesOwnCodeAndAnUnknownPrecision) {
  EXPECT_THAT(error_of([] { controller_in_c(study_from("controller.type = 'plugin'")); }),
              HasSubstr("your own code already"));
  EXPECT_THAT(trundle_cli({"export", "balancer", "--format", "c", "--precision", "half"}).errors,
              HasSubstr("--precision"));
}

}  // namespace

}  // namespace trundle::test
