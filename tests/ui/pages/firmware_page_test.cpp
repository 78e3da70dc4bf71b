#include <cstdlib>

#include "core/run/consent.h"
#include "core/study/firmware/firmware.h"
#include "core/study/firmware/wiring.h"
#include "core/study/format/study_reader.h"
#include "tests/support/skipping.h"
#include "tests/ui/support/dialog_answer.h"
#include "tests/ui/support/window_test.h"

namespace trundle::ui {
namespace {

constexpr const char* unwired_rover = R"(model = "diff-drive"
[robot]
drive = "voltage"
[[scenarios]]
name = "ahead"
duration = 0.5
commands = [{ at = 0, speed = 0.2 }]
)";

class FirmwareInTheWindow : public WindowTest {
 protected:
  /// Drives pin D5 at `level`, and echoes its serial port.
  QString build(int level) const {
    test::skip_without_emulator();
    const QString source = write("own.c", R"(#include <avr/io.h>
      volatile unsigned char level = LEVEL;
      int main(void) {
        DDRD = 0xf0; PORTD = 0x10; TCCR0A = 0x21; TCCR0B = 1; UBRR0 = 8; UCSR0B = 0x18;
        for (;;) { OCR0B = level; if (UCSR0A & 0x80) UDR0 = UDR0; }
      })");
    const QString command =
        QString("avr-gcc -Os -gdwarf-4 -mmcu=atmega328p -DLEVEL=%1 '%2' -o '%3'")
            .arg(QString::number(level), source, path("own.elf"));
    EXPECT_EQ(std::system(qPrintable(command)), 0);
    return path("own.elf");
  }

  void wire_and_load() {
    launch(write("rover.toml", unwired_rover));
    show_tab("Firmware");
    choose("firmware.board", "uno");
    choose("firmware.left", "PWM and direction");
    choose("firmware.left.pwm", "D5");
    choose("firmware.left.dir", "D4");
    const DialogAnswer answer(build(51));
    click("load-firmware");
    wait_until([this] { return !workspace().document.is_being_analysed(); });
  }

  double last_of(std::string_view column) const {
    const ShownRun& run = shown();
    const auto& columns = run.model().channels;
    return run.trace.row(
        run.trace.rows() -
        1)[static_cast<std::size_t>(std::ranges::find(columns, column) - columns.begin())];
  }
  const Wiring& wiring() const { return study().table<Wiring>(); }
};

TEST_F(FirmwareInTheWindow, WiringIsEditedFromNothingAndPinsSwap) {
  launch(write("rover.toml", unwired_rover));
  show_tab("Firmware");
  choose("firmware.board", "nano");
  choose("firmware.imu.chip", "LSM6DS33");
  choose("firmware.imu.forward", "-z");
  EXPECT_EQ(wiring().imu->up.axis, 0);
  choose("firmware.left", "PWM, IN1 and IN2");
  choose("firmware.right", "Two PWM pins");
  choose("firmware.right.encoder", "A xor B, and B");
  const Pin left = wiring().motors[0].pwm;
  const Pin right = wiring().motors[1].encoder.at(1);
  choose("firmware.left.pwm", QString::fromStdString(wiring().board->name_of(right)));
  EXPECT_EQ(wiring().motors[0].pwm, right);
  EXPECT_EQ(wiring().motors[1].encoder.at(1), left);
  click("firmware.right.invert");
  EXPECT_TRUE(wiring().motors[1].is_inverted);

  type_into(find("firmware.command"), R"(go {speed:.1f}\n)");
  EXPECT_EQ(study().table<Firmware>().command, "go {speed:.1f}\n");
  type_into(find("firmware.period"), "3 kg");
  EXPECT_THAT(text_of("text-error"), HasSubstr("kg"));
}

TEST_F(FirmwareInTheWindow, AVariableBecomesASliderAndAChartAndUndoTakesThemAway) {
  wire_and_load();
  EXPECT_THAT(text_of("wiring:start-up"), HasSubstr("drives a motor"));
  EXPECT_NEAR(last_of("left_duty"), 0.2, 1e-9);
  show_tab("Variables");
  find<QComboBox>("variable")->setCurrentText("level");
  click("set-variable");
  find<QComboBox>("variable")->setCurrentText("level");
  click("watch-variable");
  enter("firmware.set.level", "102");
  EXPECT_NEAR(last_of("left_duty"), 0.4, 1e-9);
  EXPECT_EQ(last_of("firmware_level"), 102);
  EXPECT_THAT(study().source.text, HasSubstr("level = 102"));

  show_tab("Run");
  for (int i = 0; i < 4; ++i) {
    workspace().document.history().undo();
    shown();
  }
  EXPECT_NE(study().controller_type(), "firmware");
}

TEST_F(FirmwareInTheWindow, UndoNeverBringsAnEarlierBuildBack) {
  wire_and_load();
  click("firmware.left.invert");
  build(204);
  click("reload-firmware");
  EXPECT_NEAR(last_of("left_duty"), -0.8, 1e-9);
  workspace().document.history().undo();
  EXPECT_NEAR(last_of("left_duty"), 0.8, 1e-9);
}

TEST_F(FirmwareInTheWindow, FreeDriveTypesIntoItAndAScenarioKeepsThat) {
  wire_and_load();
  click("free-drive");
  wait_until([this] { return playback().current() != nullptr && playback().current()->is_live(); });
  type_into(find("serial-input"), "<b>wasd");
  wait_until([this] { return text_of("serial-output") == "<b>wasd"; });
  click("save-drive");
  EXPECT_EQ(study().scenario("drive").serial.at(0).text, "<b>wasd\n");
  show_tab("Scenario");
  type_into(find("scenarios.drive.serial.1.send"), R"(12\r)");
  EXPECT_EQ(study().scenario("drive").serial.at(0).text, "12\r");
}

TEST_F(FirmwareInTheWindow, AStudysFirmwareRunsOnlyOnceTheUserAgrees) {
  build(51);
  const QString file =
      write("own.toml",
            "controller = { type = 'firmware' }\nfirmware = { board = 'uno', file = 'own.elf' }\n" +
                std::string(unwired_rover));
  for (const auto button : {QMessageBox::No, QMessageBox::Yes}) {
    const DialogAnswer answer(button);
    workspace().document.open(load_study(file.toStdString()));
    wait_until([&] { return !answer.message().empty(); });
    EXPECT_THAT(answer.message(), HasSubstr("own.elf"));
    EXPECT_EQ(awaits_consent(study()), button == QMessageBox::No);
  }
  EXPECT_EQ(shown().run.value().outcome.ending, Ending::completed);
}

}  // namespace
}  // namespace trundle::ui
