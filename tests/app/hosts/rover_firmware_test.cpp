#include "tests/app/hosts/breadboard.h"

// Ways in which a rover's firmware might pass, or fail, for the wrong reason.
namespace trundle::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class RoverFirmware : public testing::Test {
 protected:
  /// `each_loop` runs every 20 ms. `order` is the last digit received, and `quiet` counts the loops
  /// since.
  std::string built(std::string_view each_loop, std::string_view outputs = "0xe0") const {
    return built_for_avr(folder, "atmega328p",
                         fmt::format(R"(
      uint8_t order, quiet;
      void drive(uint8_t duty) {{ OCR0A = OCR0B = duty; }}
      int main() {{
        DDRD = {}; PORTD = 0x80; DDRB = PORTB = 1; TCCR0A = 0xa1; TCCR0B = 1; UBRR0 = 8; UCSR0B = 0x10;
        for (;; ++quiet) {{
          while (UCSR0A & 0x80) {{ order = UDR0 - '0'; quiet = 0; }}
          {}
          _delay_ms(20);
        }}
      }})",
                                     outputs, each_loop));
  }

  /// A second of driving, and then 0.8 s at rest.
  static Reply run(const std::string& file, const Words& assignments = {}, const Words& more = {}) {
    Words all{"firmware.command=\"{asked_speed * 10:.0f}\"", "firmware.start.release=0.05",
              "gates.path_error=false", "scenarios.arc.duration=1.8",
              "scenarios.arc.commands=[{ at = 0, duration = 1, speed = 0.3 }]"};
    all.insert(all.end(), assignments.begin(), assignments.end());
    Words words{"run", "hobby-rover", "--firmware", file, "--scenario", "arc"};
    for (const std::string& each : all) words.insert(words.end(), {"--set", each});
    words.insert(words.end(), more.begin(), more.end());
    return trundle_cli(words);
  }

  Folder folder;
};

TEST_F(RoverFirmware, MayRestItsMotorsButNotHang) {
  EXPECT_EQ(run(built("if (order || OCR0A) drive(order * 40);")).status, 0);
  const Reply hung = run(built(
      "const bool was_driving = OCR0A; drive(order * 40); if (was_driving && !order) for (;;);"));
  EXPECT_EQ(hung.status, 1);
  EXPECT_THAT(hung.out, HasSubstr("loop overruns came to 1"));
}

TEST_F(RoverFirmware, MustItselfNoticeThatCommandsAreLost) {
  const Words losing{"scenarios.arc.commands.1.duration=9", "gates.fault_reaction=0.8",
                     R"(scenarios.arc.events=[{ at = 0.6, set = { fault = "lost-commands" } }])"};
  EXPECT_THAT(run(built("drive(order * 40);"), losing).out,
              HasSubstr("there is no reaction to the fault"));
  EXPECT_EQ(
      run(built("drive(quiet < 20 ? order * 40 : 0); if (quiet > 20) quiet = 20;"), losing).status,
      0);
}

TEST_F(RoverFirmware, ALoopThatCannotBeTimedAndAPinThatIsNoOutputGetCaveats) {
  const std::string sound = run(built("drive(order * 40);")).out;
  EXPECT_THAT(sound, testing::AllOf(Not(HasSubstr("is not judged, as the firmware")),
                                    Not(HasSubstr("pinMode"))));
  EXPECT_THAT(run(built("DDRC = 1; PORTC = order > 0;"), {"firmware.left.pwm=A0"}).out,
              HasSubstr("the gate overruns is not judged"));
  EXPECT_THAT(run(built("drive(order * 40);", "0x60")).out,
              HasSubstr("writes to D7 with no pinMode(OUTPUT)"));
  EXPECT_THAT(run(built("UCSR0B = 0;")).out, HasSubstr("serial port 0, which it has not opened"));
}

TEST_F(RoverFirmware, ARouteMustBeDrivenToo) {
  const Reply reply = run(built(""), {"scenarios.arc.commands=[]",
                                      "scenarios.arc.route={ waypoints = [[0, 0], [0.3, 0]] }"});
  EXPECT_THAT(reply.out, HasSubstr("it never drove a motor")) << reply.errors;
}

TEST_F(RoverFirmware, VerifyNoticesAnotherBuild) {
  run(built("drive(order * 40);"), {}, {"--out", folder / "out"});
  EXPECT_EQ(trundle_cli({"verify", folder / "out", "--rerun", "--firmware", folder / "program.elf"})
                .status,
            0);
  built("drive(order * 41);");
  EXPECT_EQ(trundle_cli({"verify", folder / "out"}).status, 1);
}

}  // namespace
}  // namespace trundle::test
