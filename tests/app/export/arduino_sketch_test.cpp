#include "core/export/firmware/arduino_sketch.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view plain_wiring = R"(
  [firmware]
  board = "uno"
  left = { pwm = "D5", dir = "D7", encoder = ["D2", "D4"] }
  right = { pwm = "D6", dir = "D8", encoder = ["D3", "D9"] }
)";

std::string why_no_sketch(std::string_view model, std::string_view keys,
                          std::string_view wiring = plain_wiring) {
  return error_of([&] { arduino_sketch(study_from(fmt::format("{}\n{}", keys, wiring), model)); });
}

TEST(ExportedSketch, IsRefusedWithAdvice) {
  const std::string voltage = "robot.drive = 'voltage'\n";
  const std::string usual = voltage + "controller.feedback = 'encoders'";
  EXPECT_EQ(why_no_sketch("diff-drive", usual), "no error");
  EXPECT_THAT(why_no_sketch("diff-drive", usual, ""), HasSubstr("add a [firmware] table"));
  EXPECT_THAT(why_no_sketch("mecanum", "", ""), HasSubstr("--format c"));
  EXPECT_THAT(why_no_sketch("diff-drive", ""), HasSubstr("set this to \"voltage\""));
  EXPECT_THAT(why_no_sketch("diff-drive", voltage + "controller.feedback = 'true'"),
              HasSubstr("controller.feedback"));
  EXPECT_THAT(why_no_sketch("balancer", voltage), HasSubstr("needs an IMU"));
  const std::string_view blind =
      "[firmware]\nboard = 'uno'\nleft = { pwm = 5, dir = 7 }\nright = { pwm = 6, dir = 8 }";
  EXPECT_THAT(why_no_sketch("diff-drive", usual, blind), HasSubstr("an encoder on each motor"));
  EXPECT_EQ(why_no_sketch("diff-drive", voltage + "controller.type = 'kinematic'", blind),
            "no error");
  EXPECT_THAT(why_no_sketch("diff-drive", "robot.drive = 'stepper'\ncontroller.type = 'kinematic'",
                            "[firmware]\nboard = 'uno'\nright = { step = 4, dir = 5 }\n"
                            "left = { step = 2, dir = 3, microsteps = 256 }"),
              HasSubstr("coarser microsteps"));
  EXPECT_THAT(
      trundle_cli({"export", "hobby-rover", "--format", "arduino", "--precision", "double"}).errors,
      HasSubstr("always in float"));
}

TEST(ExportedSketch, HasAFolderOfItsOwnNameWhichVerifies) {
  const Folder folder;
  for (int twice = 0; twice < 2; ++twice) {
    const Reply reply =
        trundle_cli({"export", "hobby-rover", "--format", "arduino", "--out", folder / "out"});
    EXPECT_THAT(reply.out, HasSubstr("hobby_rover/hobby_rover.ino"));
  }
  const Reply intact = trundle_cli({"verify", folder / "out"});
  EXPECT_EQ(intact.status, 0);
  EXPECT_THAT(
      intact.out,
      HasSubstr("ok  hobby_rover/hobby_rover.ino\n  ok  summary.json\n\nThe results match"));

  folder.write("out/hobby_rover/hobby_rover.ino", "// my own edits");
  EXPECT_EQ(trundle_cli({"verify", folder / "out"}).status, 1);
  EXPECT_THAT(
      trundle_cli({"export", "hobby-rover", "--format", "arduino", "--out", folder / "out"}).errors,
      HasSubstr("would replace this file"));
}

TEST(ExportedSketch, HasANameThatTheArduinoToolsTake) {
  Study study = study_from("");
  study.source.name = "../_my robot é.v2.toml";
  EXPECT_EQ(sketch_path(study), "my_robot____v2/my_robot____v2.ino");
  study.source.name = "--.toml";
  EXPECT_EQ(sketch_path(study), "robot/robot.ino");
}

}  // namespace

}  // namespace trundle::test
