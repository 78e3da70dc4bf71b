#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <cstdlib>

#include "core/study/format/study_reader.h"
#include "core/study/guesses.h"
#include "core/study/hardware.h"
#include "core/study/model.h"
#include "tests/support/support.h"
#include "tests/support/urdf_samples.h"

namespace trundle::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Importing : public testing::Test {
 protected:
  Reply import_file(const std::string& file, std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"import", file, "--out", folder / "out"});
    return trundle_cli(options);
  }
  Reply import_parts(std::string_view parts, const std::vector<std::string>& options = {}) const {
    return import_file(folder.write("robot.xacro", urdf_with(parts)), options);
  }
  Study imported() const { return load_study(folder / "out/study.toml"); }
  double robot(std::string_view key) const {
    const Study study = imported();
    return study.robot[study.model->robot.index(key)];
  }
  void expect_working(const Reply& reply, std::string_view model) const {
    ASSERT_EQ(reply.status, 0) << reply.errors;
    EXPECT_EQ(imported().model->name, model);
    const Reply run = trundle_cli({"run", folder / "out/study.toml", "--engine", "bullet"});
    EXPECT_EQ(run.status, 0) << run.out << run.errors;
  }

 public:
  Folder folder;
};

/// Wheels at the corners of 0.4 by 0.3 m, of which the first `steered` are on kingpins.
std::string four_wheels(int steered) {
  std::string parts;
  for (int i = 3; i >= 0; --i) {
    const auto at = fmt::format("{} {} 0", i < 2 ? 0.2 : -0.2, i % 2 == 0 ? 0.15 : -0.15);
    parts +=
        i < steered
            ? fmt::format("<xacro:arm name='s{0}' at='{1}'/><xacro:wheel name='w{0}' on='s{0}'/>",
                          i, at)
            : fmt::format("<xacro:wheel name='w{}' at='{}'/>", i, at);
  }
  return parts;
}

TEST_F(Importing, MassIsComposedThroughTheTree) {
  expect_working(import_parts(std::string(two_wheels) +
                              "<xacro:ball name='p' x='0.2'/><xacro:ball name='q' x='-0.2'/>"),
                 "diff-drive");
  EXPECT_EQ(robot("mass"), 4.5);
  EXPECT_EQ(robot("track"), 0.3);
  EXPECT_EQ(robot("caster_distance"), 0.2);
  EXPECT_NEAR(robot("com_height"), 0.05 + 0.4 / 4.5, 1e-6);
  EXPECT_NEAR(robot("yaw_inertia"), 0.05 + 2 * (2e-4 + 0.25 * 0.15 * 0.15), 1e-7);
  EXPECT_THAT(imported().table<Hardware>().wheel_joints, ElementsAre("a", "b"));
  EXPECT_EQ(trundle_cli({"verify", folder / "out"}).status, 0);
}

TEST_F(Importing, EachKindOfBaseIsRecognisedAndWorks) {
  expect_working(import_parts(two_wheels), "balancer");
  expect_working(import_parts(four_wheels(0)), "skid-steer");
  expect_working(import_parts(four_wheels(0), {"--base", "mecanum"}), "mecanum");
  expect_working(import_parts(four_wheels(4)), "swerve");
  expect_working(import_parts(four_wheels(2)), "ackermann");
  EXPECT_EQ(robot("wheelbase"), 0.4);
  EXPECT_THAT(imported().table<Hardware>().wheel_joints, ElementsAre("w0", "w1", "w2", "w3"));
  EXPECT_THAT(imported().table<Hardware>().steering_joints, ElementsAre("s0", "s1"));
  expect_working(import_parts(R"(<xacro:wheel name="a" at="0.1 0.173205 0" yaw="-30"/>
    <xacro:wheel name="b" at="-0.2 0 0" yaw="90"/><xacro:wheel name="c" at="0.1 -0.173205 0" yaw="30"/>)"),
                 "omni");
  EXPECT_NEAR(robot("track"), 0.4, 1e-6);
}

TEST_F(Importing, AGroundRobotHasGuessedMotorsThatHoldTheirSpeed) {
  for (const std::string& parts : {four_wheels(0), four_wheels(2),
                                   std::string(two_wheels) + "<xacro:ball name='p' x='0.2'/>"}) {
    ASSERT_EQ(import_parts(parts).status, 0);
    const Study study = imported();
    const Schema& keys = study.model->robot;
    EXPECT_EQ(study.controller_type(), "kinematic");
    EXPECT_EQ(keys[keys.index("drive")].name_of(robot("drive")), "velocity");
    EXPECT_TRUE(is_guessed(study, keys.index("gear_ratio")));
    EXPECT_TRUE(is_guessed(study, keys.index("rotor_inertia")));
    // Those of the catalogue's gearmotors that would suit some 5 kg.
    EXPECT_THAT(robot("rotor_inertia"), testing::AllOf(testing::Gt(6e-7), testing::Lt(2e-4)));
    EXPECT_THAT(study.warnings, ElementsAre(HasSubstr("guessed")));
  }
}

// Nothing feeds its turn rate back, so the importer's track factor must match the engine's tyres.
TEST_F(Importing, ATailHeavySkidSteerTurnsAsFarAsItIsTold) {
  std::string text = urdf_with(four_wheels(0));
  text.replace(text.find("0 0 0.1"), 7, "-0.06 0 0.1");
  ASSERT_EQ(import_file(folder.write("robot.xacro", text)).status, 0);
  const Study study = imported();
  const Recording arc = run_nominal(study, "arc", "bullet");
  EXPECT_LT(metric_of(study, arc.run, "heading_error_deg"), 4);
}

TEST_F(Importing, AFrameThatFacesSidewaysIsTurned) {
  const Reply reply = import_parts(R"(<xacro:wheel name="left" at="-0.15 0 0" yaw="90"/>
                                      <xacro:wheel name="right" at="0.15 0 0" yaw="90"/>)");
  EXPECT_THAT(reply.out, HasSubstr("90° to the left of the x axis"));
  EXPECT_THAT(imported().table<Hardware>().wheel_joints, ElementsAre("left", "right"));
  EXPECT_EQ(robot("track"), 0.3);
}

TEST_F(Importing, ItAsksForAMeshsRadiusAndLocksLegsWhereTold) {
  const Reply asked = import_parts(two_legs);
  EXPECT_EQ(asked.status, 2);
  EXPECT_THAT(asked.errors, HasSubstr("--wheel-radius"));
  expect_working(import_parts(two_legs, {"--wheel-radius", "6cm", "--pose", "left_hip=30deg",
                                         "--pose", "right_hip=30deg"}),
                 "balancer");
  EXPECT_EQ(robot("wheel_radius"), 0.06);
  EXPECT_NEAR(robot("com_height"), std::hypot(0.1, 0.1 + 0.1 * std::sqrt(3)), 1e-6);
  EXPECT_THAT(import_parts(two_legs, {"--pose", "left_hop=1"}).errors, HasSubstr("\"left_hip\""));
}

TEST_F(Importing, ImpossibleInertiasAndBrokenTreesAreNamed) {
  const std::string lump =
      std::string(two_wheels) + R"(<link name="lump"><inertial><mass value="1"/>
    <inertia ixx="1e-4" iyy="1e-4" izz="1e-3" ixy="0" ixz="0" iyz="0"/></inertial></link>)";
  EXPECT_THAT(import_parts(lump).errors, HasSubstr("no joints connect the links body and lump"));
  EXPECT_THAT(
      import_parts(lump +
                   "<joint name='j' type='fixed'><parent link='body'/><child link='lump'/></joint>")
          .out,
      HasSubstr("Impossible inertia in lump"));
  EXPECT_THAT(import_parts("<xacro:wheel name='a' at='0 0.1'/>").errors,
              HasSubstr("line 12: in <origin>, xyz"));
  EXPECT_THAT(import_parts("").errors, HasSubstr("--wheel-joint"));
}

TEST_F(Importing, AnInertiaThatIsNoNumberIsRefused) {
  EXPECT_THAT(import_parts(R"(<link name="lump"><inertial><mass value="1"/>
    <inertia ixx="1" iyy="heavy" izz="1" ixy="0" ixz="0" iyz="0"/></inertial></link>)")
                  .errors,
              HasSubstr("iyy"));
}

/// A 10 kg point, 0.8 m along the x axis of a joint on the body.
std::string mast(std::string_view origin) {
  return four_wheels(0) + fmt::format(R"(<link name="mast"><inertial><origin xyz="0.8 0 0"/>
    <mass value="10"/><inertia ixx="0" iyy="0" izz="0" ixy="0" ixz="0" iyz="0"/></inertial></link>
    <joint name="mast" type="fixed"><parent link="body"/><child link="mast"/>{}</joint>)",
                                      origin);
}

TEST_F(Importing, AQuaternionTurnsALinkInVersionOnePointOne) {
  const auto versioned = [&](std::string_view origin, std::string_view version) {
    std::string text = urdf_with(mast(origin));
    text.insert(text.find("xmlns"), fmt::format("version='{}' ", version));
    return import_file(folder.write("robot.xacro", text));
  };
  ASSERT_EQ(versioned("<origin quat_xyzw='0 -2 0 2'/>", "1.1").status, 0);
  EXPECT_NEAR(robot("com_height"), 0.05 + (4 * 0.1 + 10 * 0.8) / 15, 1e-6);
  EXPECT_THAT(versioned("<origin quat_xyzw='0 -2 0 2'/>", "1.0").errors,
              HasSubstr("version=\"1.1\""));
  EXPECT_THAT(versioned("<origin quat_xyzw='0 0 0 1' rpy='0 0 0'/>", "1.1").errors,
              HasSubstr("not both"));
  EXPECT_THAT(versioned("", "2.0").errors, HasSubstr("1.0 and 1.1"));
}

TEST_F(Importing, MimicsFollowTheirWholeChain) {
  const auto lift = [](std::string_view first_mimics) {
    return four_wheels(0) + fmt::format(R"(<xacro:macro name="stage" params="name on *mimic">
      <joint name="${{name}}" type="prismatic"><parent link="${{on}}"/><child link="${{name}}"/>
        <axis xyz="0 0 1"/><limit upper="1" effort="9" velocity="9"/>
        <xacro:insert_block name="mimic"/></joint></xacro:macro>
      <link name="s1"/><link name="s2"/><link name="s3"><inertial><mass value="5"/>
        <inertia ixx="0" iyy="0" izz="0" ixy="0" ixz="0" iyz="0"/></inertial></link>
      <xacro:stage name="s3" on="s2"><mimic joint="s2" multiplier="0.5" offset="0.01"/></xacro:stage>
      <xacro:stage name="s2" on="s1"><mimic joint="s1" multiplier="2" offset="0.02"/></xacro:stage>
      <xacro:stage name="s1" on="body">{}</xacro:stage>)",
                                        first_mimics);
  };
  ASSERT_EQ(import_parts(lift("<dynamics damping='1'/>"), {"--pose", "s1=0.1"}).status, 0);
  EXPECT_NEAR(robot("com_height"), 0.05 + (4 * 0.1 + 5 * (0.1 + 0.22 + 0.12)) / 10, 1e-6);
  EXPECT_THAT(import_parts(lift("<mimic joint='s3'/>")).errors, HasSubstr("form a loop"));
}

// Each edit makes check_urdf, of urdfdom 5.1, report an error or an axis of no length.
TEST_F(Importing, WhatUrdfdomCannotReadIsRefused) {
  const std::vector<std::array<std::string_view, 3>> edits{
      {"izz=\"0.05\"", "Izz=\"0.05\"", "needs the attribute \"izz\""},
      {"<inertia ixx=\"0.03\"", "<Inertia ixx=\"0.03\"", "needs a <inertia>"},
      {"value=\"4\"", "value=\"4,000\"", "should be a number"},
      {"value=\"4\"", "value=\"4 \"", "the space that ends value"},
      {"0 0 0.1", "0 0 −0.1", "should be 3 numbers"},
      {"\"continuous\"", "\"Continuous\"", "not a type of joint"},
      {"\"continuous\"", "\"revolute\"", "needs a <limit>"},
      {"effort=\"9\"", "", "needs the attribute \"effort\""},
      {"<axis xyz=\"0 0", "<axis XYZ=\"0 0", "needs the attribute \"xyz\""},
      {"<parent link=\"body", "<parent link=\"body ", "there is no link"},
      {"<cylinder", "<tube", "not a shape"},
      {"name=\"sample\"", "", "needs the attribute \"name\""}};
  for (const auto& [from, to, cause] : edits) {
    std::string text = urdf_with(four_wheels(2));
    text.replace(text.find(from), from.size(), to);
    EXPECT_THAT(import_file(folder.write("robot.xacro", text)).errors,
                HasSubstr(std::string(cause)));
  }
}

TEST_F(Importing, OnlyTheFirstShapeOfAGeometryCounts) {
  std::string text = urdf_with(four_wheels(0));
  text.insert(text.find("</geometry>"), "<box size='1 1 1'/>");
  ASSERT_EQ(import_file(folder.write("robot.xacro", text)).status, 0);
  EXPECT_EQ(robot("wheel_radius"), 0.05);
}

TEST_F(Importing, ABallBesideMeshWheelsIsACaster) {
  const std::string parts = R"(<xacro:wheel name="a" at="0 0.15 0" mesh="true"/>
    <xacro:wheel name="b" at="0 -0.15 0" mesh="true"/><xacro:ball name="p" x="0.2"/>)";
  expect_working(import_parts(parts, {"--wheel-radius", "5cm"}), "diff-drive");
  expect_working(import_parts(parts + R"(<link name="base_footprint"/><joint name="f" type="fixed">
    <parent link="base_footprint"/><child link="body"/><origin xyz="0 0 0.05"/></joint>)"),
                 "diff-drive");
  EXPECT_EQ(robot("wheel_radius"), 0.05);
}

TEST_F(Importing, MiddleWheelsLendTheirTorqueAndReachRos2Control) {
  const auto six_wheels = [&](std::string_view effort) {
    std::string text = urdf_with(four_wheels(0) + two_wheels);
    text.insert(text.find("</joint>"), fmt::format("<limit effort='{}' velocity='20'/>", effort));
    return import_file(folder.write("six.xacro", text));
  };
  EXPECT_THAT(six_wheels("0.3").out, HasSubstr("may stall in a turn"));
  expect_working(six_wheels("0.8"), "skid-steer");
  EXPECT_EQ(robot("max_torque"), 1.2);
  EXPECT_THAT(trundle_cli({"export", folder / "out/study.toml", "--format", "ros2-control",
                           "--engine", "fast"})
                  .out,
              HasSubstr(R"(left_wheel_names: ["w0", "a", "w2"])"));
}

TEST_F(Importing, AMirroredAxisIsNamedForRos) {
  EXPECT_THAT(import_parts(two_wheels, {"--base", "diff-drive"}).out,
              HasSubstr("A positive speed drives b backwards"));
  EXPECT_THAT(import_parts(two_wheels).out, HasSubstr("A positive speed drives b backwards"));
  EXPECT_THAT(import_parts(four_wheels(0)).out, testing::Not(HasSubstr("backwards")));
}

TEST_F(Importing, AGivenMassScalesTheFilesOrFillsABodyThatHasNone) {
  ASSERT_EQ(import_parts(four_wheels(0), {"--mass", "10kg"}).status, 0);
  EXPECT_EQ(robot("mass"), 10);
  EXPECT_EQ(robot("wheel_mass"), 0.5);

  std::string text = urdf_with(four_wheels(0));
  text.replace(text.find("value=\"4\""), 9, "value=\"0\"");
  const std::string hollow = folder.write("hollow.xacro", text);
  EXPECT_THAT(import_file(hollow).errors, HasSubstr("--mass"));
  expect_working(import_file(hollow, {"--mass", "6"}), "skid-steer");
  EXPECT_EQ(robot("wheel_mass"), 0.25);
  // A box of 5 kg, half as high as the track, on the axles.
  EXPECT_NEAR(robot("com_height"), 0.05 + 0.075 * 5 / 6, 1e-6);
}

TEST_F(Importing, ItWorksOutOrAsksWhichAxisIsUpOrForward) {
  const std::string y_up = four_wheels(0) + R"(<link name="cad"/><joint name="j" type="fixed">
    <parent link="cad"/><child link="body"/><origin rpy="${-pi/2} 0 0"/></joint>)";
  EXPECT_THAT(import_parts(y_up).out, HasSubstr("Up is the y axis of cad"));
  EXPECT_NEAR(robot("com_height"), 0.05 + 0.4 / 5, 1e-6);
  EXPECT_THAT(import_parts(y_up, {"--up", "z"}).errors, HasSubstr("--up"));
  EXPECT_THAT(import_parts(y_up, {"--up", "y", "--forward", "z"}).errors, HasSubstr("--forward"));
  ASSERT_EQ(import_parts(y_up, {"--up", "y"}).status, 0);
  EXPECT_NEAR(robot("com_height"), 0.05 + 0.4 / 5, 1e-6);
  EXPECT_THAT(imported().table<Hardware>().wheel_joints, ElementsAre("w0", "w1", "w2", "w3"));
  ASSERT_EQ(import_parts(y_up, {"--up", "y", "--forward", "-x"}).status, 0);
  EXPECT_THAT(imported().table<Hardware>().wheel_joints, ElementsAre("w3", "w2", "w1", "w0"));
}

TEST_F(Importing, NamedWheelsLeaveTheOthersAsCasters) {
  const std::string tricycle =
      std::string(two_wheels) + "<xacro:arm name='s' at='0.3 0 0'/><xacro:wheel name='c' on='s'/>";
  EXPECT_THAT(import_parts(tricycle).errors, HasSubstr("tricycle"));
  expect_working(import_parts(tricycle, {"--wheel-joint", "a", "--wheel-joint", "b"}),
                 "diff-drive");
  EXPECT_EQ(robot("caster_distance"), 0.3);
  EXPECT_THAT(import_parts(tricycle, {"--wheel-joint", "z"}).errors, HasSubstr("turning joint"));
}

TEST_F(Importing, APoseOfOneSideOrInBareDegreesIsQueried) {
  const Reply reply = import_parts(two_legs, {"--pose", "left_hip=30"});
  EXPECT_THAT(reply.errors, HasSubstr("Answer with --pose"));
  EXPECT_THAT(reply.out, HasSubstr("write 30deg"));
}

TEST_F(Importing, APackageIsFoundDeepInAWorkspace) {
  std::filesystem::create_directories(folder / "ws/src/vendor/parts");
  folder.write("ws/src/vendor/parts/package.xml", "<package><name>tyres</name></package>");
  folder.write("ws/src/vendor/parts/pair.xacro", fmt::format("<robot>{}</robot>", two_wheels));
  const std::string include = "<xacro:include filename='$(find tyres)/pair.xacro'/>";
  EXPECT_THAT(import_parts(include).errors, HasSubstr("package path"));
  EXPECT_EQ(import_parts(include, {"--package-path", folder / "ws"}).status, 0);
  const Reply inside = import_file(folder.write("ws/src/robot.xacro", urdf_with(include)),
                                   {"--package-path", folder / "nowhere"});
  EXPECT_EQ(inside.status, 0);
  EXPECT_THAT(inside.out, HasSubstr("nowhere is not a folder"));
}

TEST_F(Importing, AStudyThatWasEditedIsNotReplaced) {
  ASSERT_EQ(import_parts(two_wheels).status, 0);
  folder.write("out/study.toml", "# mine");
  EXPECT_EQ(import_parts(two_wheels).status, 2);
  EXPECT_EQ(text_of(folder / "out/study.toml"), "# mine");
}

TEST_F(Importing, PublicRobotsHaveTheirPublishedSizesAndWork) {
  const char* data = std::getenv("TRUNDLE_PUBLIC_DATA");
  if (!data) GTEST_SKIP() << "TRUNDLE_PUBLIC_DATA is not set";
  const auto check = [&](std::string_view file, std::string_view model, double radius, double track,
                         double mass) {
    SCOPED_TRACE(std::string(file));
    expect_working(import_file(fmt::format("{}/urdf/{}", data, file)), model);
    EXPECT_NEAR(robot("wheel_radius"), radius, 1e-6);
    EXPECT_NEAR(robot("track"), track, 1e-5);
    EXPECT_NEAR(robot("mass"), mass, 1e-5);
  };
  check("turtlebot3/turtlebot3_burger.urdf", "diff-drive", 0.033, 0.16, 1.001733);
  check("husky/husky.urdf", "skid-steer", 0.17775, 0.5708, 44.003);
  check("racecar/racecar.urdf", "ackermann", 0.05, 0.245, 5.89223);
  check("upkie/upkie.urdf", "balancer", 0.05, 0.3048, 5.33922);
  check("diffbot/ros2_control_demo_example_2/urdf/diffbot.urdf.xacro", "diff-drive", 0.015, 0.1,
        1.1);
  EXPECT_THAT(imported().table<Hardware>().wheel_joints,
              ElementsAre("right_wheel_joint", "left_wheel_joint"));
}

}  // namespace
}  // namespace trundle::test
