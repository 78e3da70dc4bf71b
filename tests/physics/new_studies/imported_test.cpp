#include <fmt/format.h>

#include <array>
#include <cmath>

#include "core/import/urdf/import.h"
#include "core/math/sequences.h"
#include "core/study/hardware.h"
#include "core/study/limits_request.h"
#include "physics/engines.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

constexpr std::array<std::string_view, 7> imported_kinds{
    "balancer", "diff-drive", "skid-steer", "ackermann", "mecanum", "omni", "swerve"};

/// A description of each kind in turn, from 0.3 to 150 kg. Half of them state their motors.
class GeneratedRobot {
 public:
  explicit GeneratedRobot(std::uint64_t seed)
      : dice_(seed), kind_(imported_kinds.at(seed % imported_kinds.size())) {}

  std::string_view kind() const { return kind_; }

  std::string urdf() {
    const bool balances = kind_ == "balancer";
    const double length = std::max(2.2 * radius_, track_ * within(0.55, 1.2));
    const double height = balances ? 0.07 * size_ * within(0.5, 2) : track_ * within(0.02, 0.45);
    const double caster = std::floor(within(-1, 2));  // behind, at both ends, or ahead
    double offset = balances ? 0 : length * within(-0.1, 0.1);
    if (kind_ == "diff-drive") offset = caster * track_ / 2 * within(0.03, 0.4);
    if (dice_.uniform() < 0.5) state_motors();
    const double x = std::pow(balances ? 0.4 * track_ : length, 2) / 12;
    const double y = std::pow(0.8 * track_, 2) / 12;
    const double z = std::pow(balances ? 2 * height : height + radius_, 2) / 12;
    text_ = fmt::format("<robot name='r'><link name='body'>{}</link>",
                        inertial(mass_, {y + z, x + z, x + y}, offset, height));
    add_wheels(length);
    for (const double end : {-1.0, 1.0}) {
      if (kind_ == "diff-drive" && caster != -end) add_caster(end);
    }
    return text_ + "</robot>";
  }

 private:
  double within(double low, double high) { return std::lerp(low, high, dice_.uniform()); }

  static std::string inertial(double mass, std::array<double, 3> gyration, double x, double z) {
    return fmt::format(
        "<inertial><origin xyz='{} 0 {}'/><mass value='{}'/><inertia ixx='{}' iyy='{}' izz='{}' "
        "ixy='0' ixz='0' iyz='0'/></inertial>",
        x, z, mass, mass * gyration[0], mass * gyration[1], mass * gyration[2]);
  }

  void state_motors() {
    const bool has_two = kind_ == "balancer" || kind_ == "diff-drive" || kind_ == "ackermann";
    const double torque =
        mass_ * 9.81 * radius_ / (has_two ? 2 : 4) * within(kind_ == "skid-steer" ? 1.2 : 0.5, 3);
    const double speed = within(kind_ == "balancer" ? 1.3 : 0.25, 2.5) * std::sqrt(size_) / radius_;
    limit_ = fmt::format("<limit effort='{}' velocity='{}'/>", torque, speed);
  }

  void add_wheels(double length) {
    if (kind_ == "omni") {
      for (const double angle : {60 * degree, 180 * degree, 300 * degree})
        add_wheel(track_ / 2 * std::cos(angle), track_ / 2 * std::sin(angle), angle - 90 * degree,
                  0);
      return;
    }
    const bool has_one_axle = kind_ == "balancer" || kind_ == "diff-drive";
    const double lock = kind_ == "ackermann" ? within(0.45, 0.8) : 3;
    for (const double x : has_one_axle ? std::vector{0.0} : std::vector{length / 2, -length / 2}) {
      const bool steers = kind_ == "swerve" || (kind_ == "ackermann" && x > 0);
      for (const double y : {track_ / 2, -track_ / 2}) add_wheel(x, y, 0, steers ? lock : 0);
    }
  }

  void add_wheel(double x, double y, double yaw, double lock) {
    const int id = ++links_;
    std::string mount =
        fmt::format("<parent link='body'/><origin xyz='{} {} 0' rpy='0 0 {}'/>", x, y, yaw);
    if (lock > 0) {
      text_ += fmt::format(
          "<link name='s{0}'/><joint name='s{0}' type='revolute'>{1}<child link='s{0}'/>"
          "<axis xyz='0 0 1'/><limit effort='1' velocity='1' lower='-{2}' upper='{2}'/></joint>",
          id, mount, lock);
      mount = fmt::format("<parent link='s{}'/>", id);
    }
    const double disc = radius_ * radius_ / 2;
    text_ += fmt::format(
        "<link name='w{0}'>{1}<collision><origin rpy='1.570796 0 0'/><geometry><cylinder "
        "radius='{2}' length='{3}'/></geometry></collision></link><joint name='w{0}' "
        "type='continuous'>{4}<child link='w{0}'/><axis xyz='0 1 0'/>{5}</joint>",
        id, inertial(wheel_mass_, {0.55 * disc, disc, 0.55 * disc}, 0, 0), radius_, tyre_width_,
        mount, limit_);
  }

  void add_caster(double end) {
    text_ += fmt::format(
        "<link name='caster{0}'><collision><geometry><sphere radius='{1}'/></geometry></collision>"
        "</link><joint name='c{0}' type='fixed'><parent link='body'/><child link='caster{0}'/>"
        "<origin xyz='{2} 0 {3}'/></joint>",
        ++links_, radius_ / 3, end * track_ / 2, -2 * radius_ / 3);
  }

  Dice dice_;
  std::string_view kind_;
  double mass_ = 0.3 * std::pow(500, dice_.uniform());
  double size_ = std::cbrt(mass_ / 1.5) * within(0.8, 1.25);
  double radius_ = 0.0375 * size_ * within(0.7, 1.4);
  double track_ = 0.19 * size_ * within(0.8, 1.3);
  double wheel_mass_ = mass_ * within(0.02, 0.06);
  double tyre_width_ = radius_ * within(0.3, 0.8);
  std::string limit_, text_;
  int links_ = 0;
};

double robot_figure(const Study& study, std::string_view key) {
  return study.robot[study.model->robot.index(key)];
}

/// Each scenario that the robot on paper fails, and whatever its scenarios leave untried.
std::vector<std::string> faults_of(const Study& study, std::string_view engine) {
  std::vector<std::string> faults;
  double fastest = 0;
  double turned = 0;
  bool jolts = false;
  for (const Scenario& scenario : study.scenarios) {
    const Run run = all_engines()
                        .choose(*study.model, engine)
                        .run(study, scenario, study.nominal())
                        .value()
                        .run;
    if (!run.verdict.passed)
      faults.push_back(scenario.name + ": " + failed_gate_names(*study.model, run));
    fastest = std::max(fastest, metric_of(study, run, "peak_speed_m_s"));
    for (const Command& command : scenario.commands)
      turned = std::max(turned, std::abs(command.turn_rate) * command.duration);
    jolts = jolts || !scenario.pushes.empty() || scenario.name == "hard-stop";
  }
  if (fastest < 0.48 * robot_figure(study, "free_speed") * robot_figure(study, "wheel_radius"))
    faults.emplace_back("it never reaches half of its top speed");
  if (turned < 89 * degree) faults.emplace_back("it never makes a quarter turn");
  if (!jolts) faults.emplace_back("it is never pushed or stopped hard");
  return faults;
}

void expect_generated_robots_to_pass(std::uint64_t count, std::string_view engine) {
  const Folder folder;
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    GeneratedRobot robot(seed);
    const Study study = urdf::import_robot({.file = folder.write("robot.urdf", robot.urdf()),
                                            .base = std::string(robot.kind())})
                            .study.value();
    EXPECT_THAT(faults_of(study, engine), testing::IsEmpty()) << robot.kind() << ", seed " << seed;
    EXPECT_EQ(study.table<LimitsRequest>().style == LimitStyle::working, !study.model->balances());
  }
}

TEST(ImportedStudies, GeneratedRobotsOfEveryKindAndSizePassFirmScenarios) {
  expect_generated_robots_to_pass(70, "fast");
}
// It takes a few minutes.
TEST(ImportedStudies, DISABLED_GeneratedRobotsPassOnBullet) {
  expect_generated_robots_to_pass(70, "bullet");
}

TEST(ImportedStudies, ATallRobotOnOneCasterAndASmallBalancerPass) {
  for (const char* name : {"tall-front-caster.urdf", "small-balancer-turn.urdf"}) {
    const auto found =
        urdf::import_robot({.file = source_path("tests/samples/new-studies") / name});
    EXPECT_THAT(faults_of(found.study.value(), "bullet"), testing::IsEmpty()) << name;
  }
}

TEST(ImportedStudies, TheRobotsOwnSettingsAreKeptWhereItCanBearThem) {
  const Folder folder;
  const auto settings = folder.write("drive.yaml", R"(controller_manager:
  ros__parameters: {update_rate: 30}
drive:
  ros__parameters:
    left_wheel_names: [left_joint]
    right_wheel_names: [right_joint]
    wheel_separation: 0.24
    wheel_separation_multiplier: 1.05
    wheel_radius: 0.036
    linear.x.max_velocity: 0.3
    linear.x.max_acceleration: 5.0
    angular.z.max_velocity: 1.2)");
  const auto found =
      urdf::import_robot({.file = source_path("tests/samples/new-studies/tall-front-caster.urdf"),
                          .encoder_counts = 1440,
                          .settings_files = {settings}});
  const Study& study = found.study.value();
  const auto setting = [&](std::string_view key) {
    return study.controller[study.model->controller.index(key)];
  };
  EXPECT_EQ(robot_figure(study, "control_rate"), 30);
  EXPECT_EQ(robot_figure(study, "encoder_counts"), 1440);
  EXPECT_NEAR(robot_figure(study, "track"), 0.252, 1e-9);
  EXPECT_EQ(study.table<Hardware>().drawn_track, 0.24);
  EXPECT_EQ(setting("max_speed"), 0.3);
  EXPECT_EQ(setting("max_turn_rate"), 1.2);
  // It would tip over backward at 0.28 m/s².
  EXPECT_LT(setting("acceleration"), 0.28);
  EXPECT_THAT(found.notes.guessed, testing::Contains(testing::HasSubstr("its own 5 m/s²")));
  EXPECT_THAT(faults_of(study, "fast"), testing::IsEmpty());
}

}  // namespace
}  // namespace trundle::test
