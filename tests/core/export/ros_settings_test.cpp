#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <string>

#include "core/export/ros/settings.h"
#include "core/files/difference.h"
#include "core/study/capabilities.h"
#include "core/study/format/study_reader.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using ros::Planner;
using ros::Release;
using testing::HasSubstr;
using testing::Not;

ros::StatedLimits working_limits(const Study& study,
                                 const LimitValues& values = {1.2, 2.4, 0.9, 0.8, 3}) {
  return {.study = &study,
          .style = LimitStyle::working,
          .bounds = command_bounds(values, LimitStyle::working,
                                   study.model->get<FollowsRoutes>().least_radius(study.robot),
                                   study.model->moves_sideways()),
          .is_proved = true};
}

/// As ROS types a value.
std::string ros_type(const YAML::Node& value) {
  if (value.IsSequence()) return ros_type(value[0]) + "_array";
  const std::string& text = value.Scalar();
  if (value.Tag() == "!") return "string";
  if (text == "true" || text == "false") return "bool";
  if (text.find_first_not_of("-0123456789") == std::string::npos) return "int";
  return text.find_first_not_of("-.0123456789") == std::string::npos ? "double" : "string";
}

class RosDefinitions {
 public:
  explicit RosDefinitions(Release release) {
    for (const Record& row : records_of(source_path("tests/samples/ros/parameters.csv"), "owner")) {
      if (row.at("releases").find(ros::releases.at(static_cast<std::size_t>(release))) !=
          std::string::npos)
        types_[row.at("owner") + ' ' + row.at("key")] = row.at("type");
    }
  }

  void check(const std::string& owner, const ros::Entry& entry) const {
    // An old name is corrected only where the user's file has it; pluginlib declares the others.
    if (!entry.is_for_new_files() || entry.key == "plugin") return;
    const auto found = types_.find(owner + ' ' + entry.key);
    ASSERT_NE(found, types_.end()) << owner << " has no " << entry.key;
    EXPECT_EQ(ros_type(YAML::Load(entry.value)), found->second) << entry.key;
  }

 private:
  std::map<std::string, std::string> types_;
};

std::string nav2_owner(const ros::Entry& entry, Planner planner) {
  if (entry.key == "enable_stamped_cmd_vel") return "twist";
  if (entry.node.ends_with("costmap")) return "costmap";
  if (entry.groups.size() == 2) return "mppi_ackermann";
  return entry.groups.empty() ? entry.node
                              : std::string(ros::planners.at(static_cast<std::size_t>(planner)));
}

TEST(RosSettings, EveryKeyIsOneThatItsReleaseDeclaresWithThatType) {
  const std::map<std::string, std::string> controllers{{"warehouse", "diff_drive"},
                                                       {"skid-steer", "diff_drive"},
                                                       {"mecanum", "mecanum"},
                                                       {"ackermann", "ackermann"},
                                                       {"omni", "omni"}};
  for (const auto& [name, controller] : controllers) {
    const Study study = load_study(name);
    const auto limits = working_limits(study);
    for (const Release release : {Release::humble, Release::jazzy, Release::lyrical}) {
      SCOPED_TRACE(name + " on " +
                   std::string(ros::releases.at(static_cast<std::size_t>(release))));
      const RosDefinitions definitions(release);
      for (const Planner planner : {Planner::mppi, Planner::rpp, Planner::dwb}) {
        if (planner == Planner::dwb && name == "ackermann") continue;
        const auto file = ros::nav2_settings(limits, {release, planner}).file;
        for (const ros::Entry& entry : file.entries())
          definitions.check(nav2_owner(entry, planner), entry);
        // The text nests them as they are named.
        const ros::UserFile written("new.yaml",
                                    ros::settings_text(file, limits, {release, planner}));
        for (const ros::Entry& entry : file.entries())
          EXPECT_TRUE(!entry.is_for_new_files() ||
                      !written.values(entry.node, entry.name()).empty())
              << entry.name();
      }
      if (name == "omni" && release == Release::humble) continue;
      const auto file = ros::ros2_control_settings(limits, {release}).file;
      for (const ros::Entry& entry : file.entries()) {
        if (entry.node != "controller_manager") definitions.check(controller, entry);
      }
    }
  }
}

TEST(RosSettings, WhatATargetCannotTakeIsRefused) {
  const Study omni = load_study("omni");
  EXPECT_THAT(
      error_of([&] { ros::ros2_control_settings(working_limits(omni), {Release::humble}); }),
      HasSubstr("came with Jazzy"));
  EXPECT_THAT(trundle_cli({"export", "ackermann", "--format", "nav2", "--planner", "DWB"}).errors,
              HasSubstr("turning circle"));
  EXPECT_THAT(trundle_cli({"export", "warehouse", "--format", "nav2", "--ros", "jazy"}).errors,
              HasSubstr("did you mean \"jazzy\""));
  EXPECT_THAT(trundle_cli({"export", "warehouse", "--format", "c", "--ros", "jazzy"}).errors,
              HasSubstr("only for the formats"));
}

// The planners' rules are those of Nav2's sources, as tests/samples/ros credits them.
TEST(RosSettings, NoPlannerCommandsAnythingOutsideTheWorkingLimits) {
  const Study study = load_study("warehouse");
  std::mt19937 random(7);
  std::uniform_real_distribution<double> limit(0.1, 3);
  for (int trial = 0; trial < 20; ++trial) {
    const double speed = limit(random);
    const double turn_rate = limit(random);
    const auto limits = working_limits(study, {speed, turn_rate, 1, 1, 1});
    const auto expect_inside = [&](double v, double w) {
      EXPECT_LE(v, speed + 1e-6);
      EXPECT_LE(w, turn_rate + 1e-6);
      // Under the line from (1, 1/8) to (1/4, 1).
      EXPECT_LE(7 * v / speed + 6 * w / turn_rate, 7.75 + 1e-4);
    };
    const auto settings = [&](Planner planner) {
      return YAML::Load(ros::nav2_settings(limits, {Release::jazzy, planner}).file.text());
    };
    const auto of = [](const YAML::Node& yaml, const char* key) {
      return yaml["controller_server"]["ros__parameters"]["FollowPath"][key].as<double>();
    };
    expect_inside(of(settings(Planner::mppi), "vx_max"), of(settings(Planner::mppi), "wz_max"));
    expect_inside(of(settings(Planner::dwb), "max_vel_x"),
                  of(settings(Planner::dwb), "max_vel_theta"));

    const YAML::Node rpp = settings(Planner::rpp);
    const auto clip = rpp["velocity_smoother"]["ros__parameters"]["max_velocity"][2].as<double>();
    EXPECT_NEAR(of(rpp, "desired_linear_vel"), speed, 1e-6);
    for (int step = 0; step < 60; ++step) {
      const double radius = 0.002 * std::pow(1.25, step);
      const double share = std::min(1.0, radius / of(rpp, "regulated_linear_scaling_min_radius"));
      const double v = std::max(share * of(rpp, "desired_linear_vel"),
                                of(rpp, "regulated_linear_scaling_min_speed"));
      expect_inside(v, std::min(v / radius, clip));
    }
  }
}

std::string merged_nav2(const std::string& text, Release release = Release::jazzy) {
  const Study study = load_study("warehouse");
  const auto limits = working_limits(study);
  const ros::Target target{release, {}, ros::UserFile("mine.yaml", text)};
  return ros::settings_text(ros::nav2_settings(limits, target).file, limits, target);
}

constexpr std::string_view own_nav2 = R"(# Tuned in the yard, at 20 °C
/rover/controller_server:
  ros__parameters:
    controller_frequency: 10.0  # the computer is slow
    controller_plugins: [Drive]
    Drive:
      plugin: 'nav2_mppi_controller::MPPIController'
      vx_max: 0.5    # m/s
      wz_max: 1.00
      motion_model: "DiffDrive"
      critics:
      - GoalCritic  # keep this one

# The smoother
velocity_smoother:
  ros__parameters:
    max_velocity:
      - 0.5  # ahead
      - 0.0
      - 2
    min_velocity: [-0.5, 0.0, 0.0, 0.0, 0.0, -2.0]
)";

TEST(Merging, ChangesTheLimitsAndKeepsAllElse) {
  const std::string text = merged_nav2(std::string(own_nav2));
  for (const char* kept :
       {"# Tuned in the yard, at 20 °C\n", "10.0  # the computer is slow\n", "wz_max: 1.00\n",
        "- GoalCritic  # keep this one\n", "\n\n# The smoother\n"})
    EXPECT_THAT(text, HasSubstr(kept));
  // At 1 rad/s, a third of the way from (1.2, 0.3) to (0.3, 2.4).
  EXPECT_THAT(text, HasSubstr("vx_max: 0.9    # m/s\n"));
  EXPECT_THAT(text, HasSubstr("- 0.9  # ahead\n      - 0.0\n      - 2.4\n"));
  EXPECT_THAT(text, HasSubstr("[-0.9, 0.0, 0.0, 0.0, 0.0, -2.4]"));
  EXPECT_THAT(text, Not(HasSubstr("stamped")));
  const YAML::Node yaml = YAML::Load(text);
  EXPECT_EQ(yaml["/rover/controller_server"]["ros__parameters"]["Drive"]["ax_min"].Scalar(),
            "-0.8");
  EXPECT_EQ(yaml["velocity_smoother"]["ros__parameters"]["max_accel"][2].Scalar(), "3.0");
  EXPECT_EQ(merged_nav2(text), text);
}

TEST(Merging, KeepsWindowsLineEnds) {
  const auto as_windows = [](std::string_view text) {
    std::string own;
    for (const char letter : text) own += letter == '\n' ? "\r\n" : std::string(1, letter);
    return own;
  };
  EXPECT_EQ(merged_nav2(as_windows(own_nav2)), as_windows(merged_nav2(std::string(own_nav2))));
}

TEST(Merging, APlannerThatTrundleDoesNotKnowIsClippedByTheSmoother) {
  const YAML::Node yaml = YAML::Load(
      merged_nav2("controller_server:\n  ros__parameters:\n    FollowPath:\n      plugin: teb"));
  EXPECT_EQ(yaml["velocity_smoother"]["ros__parameters"]["max_velocity"].as<std::vector<double>>(),
            (std::vector{0.9, 0.0, 1.0}));
}

TEST(Merging, FindsThePlannerBehindARotationShim) {
  const YAML::Node own = YAML::Load(
      merged_nav2(R"(controller_server:
  ros__parameters:
    FollowPath:
      plugin: nav2_rotation_shim_controller::RotationShimController
      primary_controller:
        plugin: dwb_core::DWBLocalPlanner
)",
                  Release::lyrical))["controller_server"]["ros__parameters"]["FollowPath"];
  EXPECT_EQ(own["rotate_to_heading_angular_vel"].Scalar(), "2.4");
  EXPECT_EQ(own["primary_controller"]["max_vel_theta"].Scalar(), "1.0");
}

TEST(Merging, CutsOtherSettingsThatWouldContradictTheLimits) {
  const std::string text = merged_nav2(R"(/rover:
  controller_server:
    ros__parameters:
      FollowPath:
        plugin: dwb_core::DWBLocalPlanner
        min_vel_x: -2.0
        min_speed_xy: 0.1
        min_speed_theta: 1.2
  docking_server:
    ros__parameters:
      controller:
        v_linear_max: 1.5
)");
  for (const char* line : {"min_vel_x: -0.9\n", "min_speed_xy: 0.1\n", "min_speed_theta: 0.5\n",
                           "v_linear_max: 0.9\n", "\n/rover/velocity_smoother:\n"})
    EXPECT_THAT(text, HasSubstr(line));
  EXPECT_THAT(text, Not(HasSubstr("deadband")));
}

TEST(Merging, DoubtsAFileOfAnotherRelease) {
  const ros::UserFile file(
      "mine.yaml", "controller_server:\n  ros__parameters:\n    progress_checker_plugin: a\n");
  EXPECT_THAT(ros::doubt_on_release({Release::jazzy, {}, file}), HasSubstr("a key of Humble"));
  EXPECT_EQ(ros::doubt_on_release({Release::humble, {}, file}), "");
}

TEST(Merging, RefusesWhatItCannotDoSafely) {
  const std::string head =
      "controller_server:\n  ros__parameters:\n    FollowPath:\n      plugin: "
      "nav2_mppi_controller::MPPIController\n";
  const std::map<std::string, std::string> faults{
      {head + "      vx_max: &top 0.5\n      vx_std: *top\n",
       "line 6: FollowPath.vx_std would change too"},
      {head + "      vx_max: 0.5\n      vx_max: 0.6\n", "write it once"},
      {head + "velocity_smoother:\n  ros__parameters: {max_velocity: [1.0, 0.0, 1.0]}\n",
       "no braces"},
      {head + "velocity_smoother:\n  ros__parameters:\n    max_velocity: [1.0]\n",
       "line 7: max_velocity should have 3"},
      {head + "/b/" + head, "give a file for one robot"},
      {head + "note: \"open\n", "never closed"},
      {head + "   bad: [", "is not YAML"},
      {"a: &a\n  b: *a\n", "levels"},
      {"amcl:\n  ros__parameters:\n    alpha1: 0.2\n", "not Nav2's file"},
      {"", "no ros__parameters"}};
  for (const auto& fault : faults)
    EXPECT_THAT(error_of([&] { merged_nav2(fault.first); }),
                testing::AllOf(HasSubstr("mine.yaml"), HasSubstr(fault.second)));
}

TEST(Merging, TheCommandShowsTheDifferenceAndLeavesTheUsersFileAlone) {
  const Folder folder;
  const std::string own = R"(controller_manager:
  ros__parameters:
    wheels:
      type: diff_drive_controller/DiffDriveController
wheels:
  ros__parameters:
    left_wheel_names: [port]
    wheel_radius: 0.2
    wheel_separation_multiplier: 1.03  # measured
    linear:
      x:
        has_velocity_limits: false
        max_velocity: 9.0
)";
  const std::string file = folder.write("base.yaml", own);
  Words words{"export", "warehouse", "--format",  "ros2-control", "--engine",
              "fast",   "--hold",    "speed=0.7", "--merge",      file};
  words.insert(words.end(), {"--out", folder / "out"});
  const Reply reply = trundle_cli(words);
  EXPECT_THAT(reply.out, HasSubstr("\n-        max_velocity: 9.0\n"));
  EXPECT_THAT(reply.out, HasSubstr("\n+        max_velocity: 0.7\n"));
  EXPECT_THAT(reply.out + reply.errors,
              testing::ContainsRegex("your wheel_radius is 0.2 .* yours is kept"));
  const std::string text = text_of(folder / "out/base.yaml");
  EXPECT_THAT(text, HasSubstr("wheel_radius: 0.2\n"));
  EXPECT_THAT(text, testing::AllOf(HasSubstr("[port]"), HasSubstr("1.03  # measured"),
                                   HasSubstr("has_velocity_limits: true")));
  words.back() = folder / "";
  EXPECT_EQ(trundle_cli(words).status, 2);
  EXPECT_EQ(text_of(file), own);
}

TEST(Difference, IsWhatDiffGives) {
  EXPECT_EQ(difference("f", "a\nb\nc\n", "a\nB\nc\nd\n"),
            "--- f\n+++ f\n@@ -1,3 +1,4 @@\n a\n-b\n+B\n c\n+d\n");
  EXPECT_EQ(difference("f", "a\n", "a\n"), "");
}

}  // namespace
}  // namespace trundle::test
