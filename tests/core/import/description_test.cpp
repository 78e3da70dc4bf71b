#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <filesystem>
#include <random>

#include "core/import/urdf/import.h"
#include "core/study/model.h"
#include "tests/support/support.h"
#include "tests/support/urdf_samples.h"

namespace trundle::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class Describing : public testing::Test {
 protected:
  /// Makes any folders that it needs.
  std::string put(const std::string& name, std::string_view text) const {
    std::filesystem::create_directories(std::filesystem::path(folder / name).parent_path());
    return folder.write(name, std::string(text));
  }
  void read(const std::string& text, urdf::Request request = {}) {
    request.file = put("rover_description/urdf/rover.xacro", text);
    result = urdf::import_robot(request);
  }
  double robot(std::string_view key) const {
    const Study& study = result.study.value();
    return study.robot[study.model->robot.index(key)];
  }
  std::string kind() const { return std::string(result.study.value().model->name); }

 public:
  Folder folder;
  urdf::Import result;
};

/// An OBJ of drums about z, each given by its radius and the z of its two ends.
std::string drums_obj(const std::vector<std::array<double, 3>>& drums) {
  constexpr int sides = 24;
  std::string text;
  for (const auto& [radius, from, to] : drums) {
    for (int i = 0; i < sides; ++i) {
      for (const auto& [step, z] : {std::pair(i, from), std::pair(i + 1, from), std::pair(i, to)}) {
        text += fmt::format("v {} {} {}\n", radius * std::cos(step * 15 * degree),
                            radius * std::sin(step * 15 * degree), z);
      }
      text += "f -3 -2 -1\n";
    }
  }
  return text;
}

std::string with_tyre_mesh(std::string_view parts, std::string_view attributes) {
  std::string text = urdf_with(parts);
  const std::string_view usual = R"(filename="file://$(find nowhere)/tyre.stl")";
  return text.replace(text.find(usual), usual.size(), attributes);
}

/// The right one is turned round, so that each mesh's z points outward.
constexpr std::string_view mesh_pair = R"(<xacro:wheel name="a" at="0 0.1 0" mesh="true"/>
  <xacro:wheel name="b" at="0 -0.1 0" yaw="180" sign="-1" mesh="true"/>)";
const std::string cart = std::string(two_wheels) + "<xacro:ball name='p' x='0.2'/>";

std::string corners(std::string_view macro, std::string_view more = "") {
  std::string parts;
  for (int i = 0; i < 4; ++i) {
    parts += fmt::format("<xacro:{} name='w{}' at='{} {} 0' {}/>", macro, i, i < 2 ? 0.2 : -0.2,
                         i % 2 == 0 ? 0.15 : -0.15, more);
  }
  return parts;
}

std::string body_with(std::string text, std::string_view shapes) {
  return text.insert(text.find("</link>"), shapes);
}

TEST_F(Describing, AMeshGivesTheRadiusAndItsTreadTheTrack) {
  // In millimetres: a tyre from 10 to 30 outward, on a thin shaft that reaches well inward.
  put("rover_description/meshes/tyre.obj", drums_obj({{40, 10, 30}, {4, -50, 10}}));
  put("rover_description/package.xml", "<package><name>parts</name></package>");
  for (const std::string& address :
       std::vector<std::string>{"package://parts/meshes/tyre.obj",
                                "file://$(find parts)/meshes/tyre.obj", "../meshes/tyre.obj",
                                "package://renamed/meshes/tyre.obj", "package://meshes/tyre.obj"}) {
    read(with_tyre_mesh(mesh_pair, fmt::format("filename='{}' scale='1e-3 1e-3 1e-3'", address)));
    EXPECT_EQ(robot("wheel_radius"), 0.04) << address;
    EXPECT_NEAR(robot("track"), 0.24, 1e-9) << address;
  }
  read(with_tyre_mesh(mesh_pair, "filename='../meshes/tyre.obj'"));
  ASSERT_EQ(result.notes.questions.size(), 1U);
  EXPECT_THAT(result.notes.questions[0].text, HasSubstr("may lack a scale"));
}

TEST_F(Describing, AMeshThatIsDamagedMissingOrNotRoundGivesNoRadius) {
  const auto question_for = [&](std::string_view attributes) {
    read(with_tyre_mesh(mesh_pair, attributes));
    return result.notes.questions.at(0).text;
  };
  EXPECT_THAT(question_for("filename='tyre.stl'"), HasSubstr("tyre.stl was not found"));
  put("rover_description/urdf/tyre.stl", "solid tyre\nfacet normal 0 0");
  EXPECT_THAT(question_for("filename='tyre.stl'"), HasSubstr("tyre.stl: "));
  EXPECT_THAT(result.notes.warnings, Contains(HasSubstr("A mesh is left out")));
  put("rover_description/urdf/tyre.obj", drums_obj({{0.04, 0, 0.02}}));
  EXPECT_THAT(question_for("filename='tyre.obj' scale='1 0.5 1'"), HasSubstr("no round shape"));

  // What is left of this wheel may be only its hub.
  read(with_tyre_mesh(std::string(mesh_pair) + R"(<link name="rim"><visual><geometry>
    <mesh filename="rim.stl"/></geometry></visual></link>
    <joint name="rim" type="fixed"><parent link="a_link"/><child link="rim"/></joint>)",
                      "filename='tyre.obj'"));
  EXPECT_THAT(result.notes.questions.at(0).text, HasSubstr("rim.stl was not found"));
}

TEST_F(Describing, ABodyThatCannotTiltRestsOnItsMesh) {
  const auto with_hull = [&](double clearance) {
    put("rover_description/urdf/hull.obj", drums_obj({{0.12, clearance - 0.05, 0.1}}));
    read(body_with(urdf_with(two_wheels),
                   "<visual><geometry><mesh filename='hull.obj'/></geometry></visual>"));
    return kind();
  };
  EXPECT_EQ(with_hull(0.04), "balancer");
  EXPECT_EQ(with_hull(0.003), "diff-drive");
  EXPECT_NEAR(robot("caster_distance"), 0.12, 1e-6);
  EXPECT_THAT(result.notes.read, Contains("Footprint 240 mm long and 320 mm wide."));
}

TEST_F(Describing, OneLinkMayHoldACasterAtEachEnd) {
  std::string balls;
  for (const double x : {0.2, -0.3}) {
    balls += fmt::format(
        "<collision><origin xyz='{} 0 -0.03'/><geometry><sphere "
        "radius='0.02'/></geometry></collision>",
        x);
  }
  read(body_with(urdf_with(two_wheels), balls));
  EXPECT_EQ(std::ranges::count(result.outlines, urdf::Outline::Part::caster, &urdf::Outline::part),
            2);
  EXPECT_THAT(result.notes.warnings, Not(Contains(HasSubstr("would rock"))));
}

TEST_F(Describing, TheFootprintHoldsEveryCornerOfATurnedBox) {
  std::mt19937 random(7);
  std::uniform_real_distribution<double> any(-0.5, 0.5);
  for (int i = 0; i < 10; ++i) {
    const double x = any(random);
    const double y = any(random);
    const double yaw = 6 * any(random);
    read(body_with(urdf_with(corners("wheel")),
                   fmt::format("<collision><origin xyz='{} {} 0.1' rpy='0 0 {}'/><geometry>"
                               "<box size='0.6 0.2 0.1'/></geometry></collision>",
                               x, y, yaw)));
    const auto outline =
        std::ranges::find(result.outlines, urdf::Outline::Part::footprint, &urdf::Outline::part);
    ASSERT_NE(outline, result.outlines.end());
    const auto& ring = outline->from_above;
    EXPECT_LE(ring.size(), 16U);
    for (const auto& [u, v] : {std::pair(0.3, 0.1), {0.3, -0.1}, {-0.3, 0.1}, {-0.3, -0.1}}) {
      for (std::size_t k = 0; k < ring.size(); ++k) {
        const auto [ax, ay] = ring[k];
        const auto [bx, by] = ring[(k + 1) % ring.size()];
        const double inside = (bx - ax) * (y + u * std::sin(yaw) + v * std::cos(yaw) - ay) -
                              (by - ay) * (x + u * std::cos(yaw) - v * std::sin(yaw) - ax);
        EXPECT_GT(inside / std::hypot(bx - ax, by - ay), -1e-4);
      }
    }
  }
}

// Every one of the 24 ways to turn a frame onto its own axes.
TEST_F(Describing, ARobotIsTheSameHoweverItsFrameLies) {
  const std::string named_cart = R"(<xacro:wheel name="left" at="0 0.15 0"/>
    <xacro:wheel name="right" at="0 -0.15 0"/><xacro:ball name="p" x="0.2"/>)";
  const std::string car = R"(<xacro:arm name="s0" at="0.2 0.15 0"/><xacro:wheel name="w0" on="s0"/>
    <xacro:arm name="s1" at="0.2 -0.15 0"/><xacro:wheel name="w1" on="s1"/>
    <xacro:wheel name="w2" at="-0.2 0.15 0"/><xacro:wheel name="w3" at="-0.2 -0.15 0"/>)";
  const std::string hull =
      "<collision><origin xyz='0 0 0.06'/><geometry><box size='0.3 0.2 "
      "0.14'/></geometry></collision>";
  for (const std::string& parts : {named_cart, car}) {
    read(body_with(urdf_with(parts), hull));
    const std::string upright = kind();
    const double height = robot("com_height");
    for (int i = 0; i < 24; ++i) {
      const auto [roll, pitch] = i < 16 ? std::pair(i / 4, 0) : std::pair(0, i < 20 ? 1 : -1);
      SCOPED_TRACE(fmt::format("{}: {} {} {}", upright, roll, pitch, i % 4));
      read(
          body_with(urdf_with(parts + fmt::format(R"(<link name="cad"/><joint name="j" type="fixed">
        <parent link="cad"/><child link="body"/><origin rpy="${{{}*pi/2}} ${{{}*pi/2}} ${{{}*pi/2}}"/></joint>)",
                                                  roll, pitch, i % 4)),
                    hull));
      ASSERT_TRUE(result.study) << result.notes.questions.at(0).text;
      EXPECT_EQ(kind(), upright);
      EXPECT_NEAR(robot("com_height"), height, 1e-6);
      EXPECT_NEAR(robot("track"), 0.3, 1e-6);
    }
  }
}

TEST_F(Describing, FixedWheelsCountInABaseOfFour) {
  const auto with_rear_fixed = [](std::string_view front) {
    std::string parts(front);
    for (const double side : {0.15, -0.15}) {
      parts += fmt::format(R"(<link name="rear{0}"><visual><origin rpy="1.5708 0 0"/>
        <geometry><cylinder radius="0.05" length="0.02"/></geometry></visual></link>
        <joint name="rear{0}" type="fixed"><parent link="body"/><child link="rear{0}"/>
        <origin xyz="-0.3 {0} 0"/></joint>)",
                           side);
    }
    return urdf_with(parts);
  };
  read(with_rear_fixed(two_wheels), {.file = {}, .base = "ackermann"});
  EXPECT_EQ(robot("wheelbase"), 0.3);
  read(with_rear_fixed(R"(<xacro:arm name="s0" at="0.1 0.15 0"/><xacro:wheel name="w0" on="s0"/>
    <xacro:arm name="s1" at="0.1 -0.15 0"/><xacro:wheel name="w1" on="s1"/>)"));
  EXPECT_EQ(kind(), "ackermann");
  EXPECT_EQ(robot("wheelbase"), 0.4);

  std::string for_show = urdf_with(corners("wheel", "mesh='true'"));
  for_show.replace(for_show.find("continuous"), 10, "fixed");
  for_show.replace(for_show.find("tyre.stl"), 8, "omni_wheel.stl");
  read(for_show, {.file = {}, .wheel_radius = 0.05});
  EXPECT_EQ(kind(), "mecanum");
  read(for_show.insert(for_show.find("<collision>"),
                       "<collision><geometry><sphere radius='0.06'/></geometry></collision>"));
  EXPECT_EQ(robot("wheel_radius"), 0.06);
}

TEST_F(Describing, TheMacroOrTheControllerTellsOfMecanumWheels) {
  std::string text = urdf_with(corners("mecanum_wheel"));
  read(text.insert(text.find("wheel\" params"), "mecanum_"));
  EXPECT_EQ(kind(), "mecanum");
  put("rover_description/config/drive.yaml",
      "drive: {type: mecanum_drive_controller/MecanumDriveController, front_left_wheel_joint: w0}");
  read(urdf_with(corners("wheel")));
  EXPECT_EQ(kind(), "mecanum");
  read(urdf_with(corners("wheel")), {.file = {}, .seeks_settings = false});
  EXPECT_EQ(kind(), "skid-steer");
}

TEST_F(Describing, AMissingIncludeIsLeftOutAndWhatThatCostsIsSaid) {
  const std::string include = "<xacro:include filename='$(find lidars)/urdf/scan.xacro'/>";
  read(urdf_with(cart + include + R"(<xacro:lidar on="body"/><link name="lens"/>
    <joint name="j" type="fixed"><parent link="lidar"/><child link="lens"/></joint>)"));
  EXPECT_EQ(robot("mass"), 4.5);
  EXPECT_THAT(
      result.notes.warnings,
      Contains(AllOf(HasSubstr("lidars/urdf/scan.xacro"), HasSubstr("call of lidar"),
                     HasSubstr("lens"), HasSubstr("lacks the mass"), Not(HasSubstr("Wheels")))));
  read(urdf_with(cart + include + "<xacro:rear_wheels/>"));
  EXPECT_THAT(result.notes.warnings, Contains(HasSubstr("Wheels or casters may be missing")));
  read(urdf_with(cart + include + R"(<link name="pack"><xacro:box_inertia/></link>
    <joint name="j" type="fixed"><parent link="body"/><child link="pack"/></joint>)"));
  EXPECT_THAT(result.notes.warnings, Contains(HasSubstr("Part of pack is missing")));
  EXPECT_THAT(error_of([&] { read(urdf_with(include + "<xacro:axle/>")); }),
              AllOf(HasSubstr("no pair of wheels"), HasSubstr("package \"lidars\"")));
  EXPECT_THAT(error_of([&] { read(urdf_with(cart + "<xacro:lidar/>")); }), HasSubstr("no macro"));
}

TEST_F(Describing, OtherFormatsAreNamedWithAWayToAUrdf) {
  EXPECT_THAT(error_of([&] { read("<sdf version='1.9'><model/></sdf>"); }),
              AllOf(HasSubstr("SDF"), HasSubstr("convert")));
  EXPECT_THAT(error_of([&] { read("<mujoco><worldbody/></mujoco>"); }),
              AllOf(HasSubstr("MJCF"), HasSubstr("convert")));
}

TEST_F(Describing, OpenQuestionsAreAskedTogether) {
  std::string text = urdf_with(R"(<xacro:arm name="s" at="0.2 0.15 0"/>
    <xacro:wheel name="w0" on="s" mesh="true"/><xacro:wheel name="w1" at="0.2 -0.15 0" mesh="true"/>
    <xacro:wheel name="w2" at="-0.2 0.15 0" mesh="true"/><xacro:wheel name="w3" at="-0.2 -0.15 0" mesh="true"/>)");
  read(text.replace(text.find("value=\"4\""), 9, "value=\"0\""));
  using Topic = urdf::Question::Topic;
  const auto on = [](Topic topic) { return testing::Field(&urdf::Question::topic, topic); };
  EXPECT_THAT(
      result.notes.questions,
      testing::UnorderedElementsAre(on(Topic::wheel_radius), on(Topic::mass), on(Topic::base)));
}

TEST_F(Describing, APlaceholderVelocityIsNotTheMotors) {
  const auto limited = [](std::string_view velocity) {
    std::string text = urdf_with(cart);
    return text.insert(text.find("</joint>"),
                       fmt::format("<limit effort='1' velocity='{}'/>", velocity));
  };
  read(limited("1"));
  EXPECT_THAT(result.notes.warnings, Contains(HasSubstr("placeholder")));
  EXPECT_GT(robot("free_speed"), 5);
  read(limited("8"));
  EXPECT_THAT(result.notes.warnings, Not(Contains(HasSubstr("velocity limit"))));
  EXPECT_EQ(robot("free_speed"), 8);
}

constexpr std::string_view controller_yaml = R"(/**:
  controller_manager: {ros__parameters: {update_rate: 50}}
  drive:
    ros__parameters:
      left_wheel_names: [a]
      wheel_separation: 0.33
      wheel_separation_multiplier: 1.5
      wheel_radius: 0.05
      linear.x.max_velocity: 0.8
      linear: {x: {max_acceleration: .NAN}}
      angular.z: {has_velocity_limits: false, max_velocity: 0.1, max_acceleration: 3.0})";

std::string nav2_yaml(double speed) {
  return fmt::format(R"(controller_server:
  ros__parameters:
    controller_frequency: 20.0
    controller_plugins: [Follow]
    Follow: {{vx_max: {}, vx_min: -0.35, wz_max: 1.9}}
velocity_smoother:
  ros__parameters: {{max_velocity: [0.7, 0.0, 1.5], max_decel: [-2.5, 0.0, -3.2]}})",
                     speed);
}

TEST_F(Describing, SettingsAreFoundInTheRobotsOwnPackages) {
  for (const char* name : {"rover_description", "rover_control", "other_control"})
    put(fmt::format("{}/package.xml", name), "<package/>");
  put("rover_control/config/drive.yaml", controller_yaml);
  put("rover_control/config/arm.yaml", "drive: {left_wheel_names: [z], wheel_separation: 1.0}");
  put("rover_control/params/nav2.yaml", nav2_yaml(0.5));
  put("other_control/params/nav2.yaml", nav2_yaml(0.1));
  read(urdf_with(cart));
  EXPECT_THAT(
      result.notes.read,
      Contains("From config/drive.yaml, which lies nearby: control at 50 Hz, speed 0.8 m/s, "
               "turn acceleration 3 rad/s² and track × 1.65."));
  EXPECT_THAT(
      result.notes.read,
      Contains("From params/nav2.yaml, which lies nearby: commands at 20 Hz, speed 0.5 m/s, "
               "reverse 0.35 m/s, braking 2.5 m/s² and turn rate 1.5 rad/s."));
  EXPECT_THAT(result.notes.warnings, Contains(HasSubstr("wheel_separation of 330 mm")));

  const std::string second = put("rover_control/params/slow.yaml", nav2_yaml(0.2));
  read(urdf_with(cart));
  EXPECT_THAT(result.notes.ignored,
              Contains(HasSubstr("nav2.yaml and params/slow.yaml, which differ")));
  EXPECT_THAT(result.notes.read, Not(Contains(HasSubstr("commands at"))));
  read(urdf_with(cart), {.file = {}, .settings_files = {second}});
  EXPECT_THAT(result.notes.read,
              AllOf(Contains(HasSubstr("speed 0.2 m/s")), Not(Contains(HasSubstr("drive.yaml")))));
}

TEST_F(Describing, TheCommandTakesSettingsAndADataSheet) {
  const auto command = [&](std::vector<std::string> options) {
    options.insert(options.begin(), {"import", put("robot.xacro", urdf_with(cart))});
    return trundle_cli(options);
  };
  EXPECT_THAT(command({"--top-speed", "120rpm"}).out, HasSubstr("12.57 rad/s"));
  EXPECT_THAT(command({"--top-speed", "1m/s"}).out, HasSubstr("20 rad/s"));
  EXPECT_THAT(command({"--top-speed", "12"}).errors, HasSubstr("--top-speed: give it with a unit"));
  EXPECT_EQ(command({"--top-speed", "3kg"}).status, 2);
  EXPECT_EQ(command({"--torque", "-1"}).status, 2);
  put("drive.yaml", controller_yaml);
  EXPECT_THAT(command({}).out, HasSubstr("control at 50 Hz"));
  EXPECT_THAT(command({"--settings", "none"}).out, Not(HasSubstr("control at")));
  EXPECT_THAT(command({"--settings", put("bad.yaml", "a: [")}).errors,
              HasSubstr("bad.yaml, line 1"));
  EXPECT_THAT(command({"--settings", put("map.yaml", "a: 1")}).out, HasSubstr("has no settings"));
}

}  // namespace
}  // namespace trundle::test
