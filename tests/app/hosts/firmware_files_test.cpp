#include <fstream>
#include <random>
#include <sstream>

#include "core/study/format/study_editor.h"
#include "core/study/names.h"
#include "tests/app/hosts/breadboard.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

class FirmwareFiles : public testing::Test {
 protected:
  static Reply run(const std::string& file, const Words& more = {}) {
    Words words{"run",        "hobby-rover",
                "--firmware", file,
                "--set",      "scenarios.square-corner.duration=0.5",
                "--set",      "firmware.start.release=0.01"};
    words.insert(words.end(), more.begin(), more.end());
    return trundle_cli(words);
  }

  std::string hex_text() const {
    EXPECT_EQ(
        std::system(fmt::format("avr-objcopy -O ihex '{}' '{}'", elf, folder / "a.hex").c_str()),
        0);
    return text_of(folder / "a.hex");
  }

  Folder folder;
  std::string elf = built_for_avr(folder, "atmega328p", R"(
    volatile float level = 1;
    int main() { DDRD = 0xe0; for (;;) PORTD = level > 0 ? 0xe0 : 0; })",
                                  "");
};

TEST_F(FirmwareFiles, AHexFileRunsAsItsElfFileDoesHoweverItWasSaved) {
  const std::string hex = hex_text();
  std::string bare = lower_case(hex);
  std::erase(bare, '\r');
  const std::string expected = run(elf).out;
  EXPECT_THAT(expected, HasSubstr("nominal in square-corner"));
  for (const std::string& text : {hex, bare, "\xef\xbb\xbf" + hex + "\r\n\r\n"})
    EXPECT_EQ(run(folder.write("saved.HEX", text)).out, expected);
}

TEST_F(FirmwareFiles, WhatIsNoFirmwareIsRefusedWithItsCause) {
  const std::string hex = hex_text();
  std::string altered = hex;
  altered[hex.find('\n') + 12] ^= 1;
  const std::vector<std::pair<std::string, std::string>> cases{
      {folder / "nowhere.elf", "no such file"},
      {folder.write("empty.elf", ""), "neither an ELF file nor Intel HEX"},
      {folder.write("altered.hex", altered), "is damaged in line 2"},
      {folder.write("short.hex", hex.substr(0, hex.rfind(':'))), "is cut short"},
      {folder.write("arm.hex", ":020000040800F2\n:020000000102FB\n:00000001FF\n"),
       "beyond any AVR's flash"},
      {folder.write("data.hex", ":0400000001020304F2\n:00000001FF\n"), "no reset vector"},
      {"/bin/true", "is not for an AVR"},
      {folder / "", "is no sketch"}};
  for (const auto& [file, cause] : cases) {
    const Reply reply = run(file);
    EXPECT_EQ(reply.status, 2) << file;
    EXPECT_THAT(reply.errors, HasSubstr(cause));
  }
  EXPECT_THAT(run(elf, {"--set", "firmware.board=mega"}).errors,
              HasSubstr("this board has an atmega2560, but"));
  EXPECT_THAT(run(folder.write("a.hex", hex), {"--set", "firmware.set.level=2"}).errors,
              HasSubstr("names no variables"));
  EXPECT_THAT(run(elf, {"--set", "firmware.set.levl=2"}).errors,
              HasSubstr(R"(did you mean "level"?)"));
}

TEST_F(FirmwareFiles, ADamagedElfFileIsRefusedOrRunsAndNeverEndsTrundle) {
  const std::string whole =
      (std::ostringstream() << std::ifstream(elf, std::ios::binary).rdbuf()).str();
  std::mt19937 random(3);
  for (int trial = 0; trial < 20; ++trial) {
    std::string bytes = whole.substr(0, trial % 4 == 0 ? random() % whole.size() : whole.size());
    for (int i = 0; i < 30; ++i) bytes[random() % bytes.size()] = static_cast<char>(random());
    EXPECT_LE(run(folder.write("damaged.elf", bytes)).status, 2) << trial;
  }
}

TEST_F(FirmwareFiles, ATypeThatIsGuessedGetsACaveatUntilItIsStated) {
  const Words watch{"--set", R"(firmware.watch=["level"])"};
  EXPECT_THAT(run(elf, watch).out, HasSubstr("does not give the type of level"));
  Words stated = watch;
  stated.insert(stated.end(), {"--set", "firmware.types.level=float"});
  EXPECT_THAT(run(elf, stated).out, testing::Not(HasSubstr("does not give the type")));
  stated.back() = "firmware.types.level=int16";
  EXPECT_THAT(run(elf, stated).errors, HasSubstr("level has 4 bytes"));
}

TEST_F(FirmwareFiles, OneThatAStudyOnlyMentionsIsNotRun) {
  const Reply reply = trundle_cli(
      {"run", "hobby-rover", "--set", "controller.type=firmware", "--set", "firmware.file=" + elf});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.errors, HasSubstr("runs only if you agree to it"));
}

TEST(FirmwareTable, BadWiringIsRefusedByItsKey) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"firmware.left.pwm=D6", "firmware.right.pwm: D6 is already firmware.left.pwm"},
      {"firmware.left.dir=D0", "on the uno, D0 belongs to the serial port"},
      {R"(firmware.stubs=[{ i2c = 9 }, { pin = "A4", volts = 1 }])", "A4 belongs to the I2C bus"},
      {"firmware.left.pwm=D77", R"(the uno has no pin "D77")"},
      {"firmware.left.in1=D9", "a driver takes pwm and dir;"},
      {"firmware.board=esp32", R"(unknown board "esp32")"},
      {R"(firmware.imu={ forward = "-z" })", "forward and up must be different axes"},
      {R"(firmware.battery={ pin = "D9", divider = 0.3 })", "D9 cannot read a voltage"},
      {R"(firmware.command="go {sped}")", R"(in "sped")"},
      {R"(firmware.set={ cfg.P = 1 })", R"(put a name with a dot in quotes, as in "cfg.P")"},
      {R"(scenarios.arc.presses=[{ button = "go" }])", R"(unknown button "go")"},
      {"robot.drive=torque", R"(an H-bridge needs robot.drive = "voltage")"}};
  for (const auto& each : cases) {
    EXPECT_THAT(error_of([&] {
                  load_study("hobby-rover", {"controller.type=firmware", each.first});
                }),
                HasSubstr(each.second));
  }
  EXPECT_THAT(error_of([] { load_study("legged-balancer", {"controller.type=firmware"}); }),
              HasSubstr("only drive a robot with two motors"));
  EXPECT_THAT(error_of([] { load_study("balancer", {"controller.type=firmware"}); }),
              HasSubstr("needs a [firmware] table"));
}

TEST(FirmwareTable, EveryPinOfEveryBoardIsFoundByItsName) {
  for (const Board& board : boards()) {
    for (const Pin pin : board.pins())
      EXPECT_EQ(board.pin(board.name_of(pin)), pin) << board.name_of(pin);
  }
  EXPECT_EQ(board_named("uno").pin("13"), (Pin{'B', 5}));
  EXPECT_EQ(board_named("mega").pin("d53"), (Pin{'B', 0}));
  EXPECT_EQ(board_named("leonardo").pin("A0"), (Pin{'F', 7}));
}

TEST(FirmwareTable, AScenariosSerialInputAndPressesAreWrittenAsTheyWereRead) {
  const Study study =
      load_study("balboa", {R"(scenarios.push.serial=[{ at = 1.5, send = "10 m\"\r" }])",
                            R"(scenarios.push.presses=[{ at = 2, button = "B" }])"});
  Scenario copy = study.scenario("push");
  copy.name = "copy";
  StudyEditor editor(study);
  editor.add_scenario(copy);
  editor.write_in_si();
  const Scenario again = editor.result().scenario("copy");
  EXPECT_EQ(again.serial.at(0).text, "10 m\"\r");
  EXPECT_EQ(again.serial.at(0).at, 1.5);
  EXPECT_EQ(again.presses.at(0).button, "B");
}

}  // namespace
}  // namespace trundle::test
