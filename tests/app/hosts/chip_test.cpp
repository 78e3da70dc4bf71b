#include "core/run/firmware/diagnosis.h"
#include "tests/app/hosts/breadboard.h"

// Expected values are from the chips' data sheets.
namespace trundle::test {
namespace {

using emulation::ResetCause;
using testing::HasSubstr;

TEST(EmulatedChip, EveryTimerModeGivesItsDuty) {
  struct Case {
    std::string board, pwm, setup;
    double duty;
  };
  const std::vector<Case> cases{
      {"uno", "D5", "DDRD = 0x20; TCCR0A = 0x23; TCCR0B = 3; OCR0B = 63;", 64 / 256.0},
      {"uno", "D3", "DDRD = 0x08; TCCR2A = 0x21; TCCR2B = 4; OCR2B = 51;", 51 / 255.0},
      {"uno", "D9", "DDRB = 0x02; TCCR1A = 0xc3; TCCR1B = 1; OCR1A = 341;", 1 - 341 / 1023.0},
      {"uno", "D10", "DDRB = 0x04; TCCR1A = 0x20; TCCR1B = 0x11; ICR1 = 400; OCR1B = 300;", 0.75},
      {"uno", "D5", "DDRD = 0x20; PORTD = 0x20;", 1},
      {"uno", "D5", "TCCR0A = 0x23; TCCR0B = 3; OCR0B = 63;", 0},  // not an output
      {"leonardo", "D6", "DDRD = 0x80; TCCR4C = 0x09; OCR4D = 102;", 0.4},
      {"atmega1284p", "PD4", "DDRD = 0x10; TCCR1A = 0x22; TCCR1B = 0x19; ICR1 = 999; OCR1B = 99;",
       0.1},
      {"mega", "D46", "DDRL = 0x08; TCCR5A = 0x81; TCCR5B = 3; OCR5A = 204;", 0.8}};
  for (const auto& [board, pwm, setup, duty] : cases) {
    Breadboard bench(board,
                     fmt::format(R"(left = {{ pwm = "{}", dir = "PB0", invert = true }})", pwm),
                     fmt::format("int main() {{ {} for (;;); }}", setup));
    EXPECT_NEAR(bench.run(3).drivers[0].duty, duty, 1e-12) << board << ": " << setup;
  }
}

TEST(EmulatedChip, PhaseCorrectTimersOverflowAtHalfTheRate) {
  const std::vector<std::pair<std::string, double>> cases{
      {"TCCR1A = 1; TCCR1B = 3;", 16e6 / 64 / 510},
      {"TCCR1B = 0x11; ICR1 = 8000;", 1000},
      {"TCCR1A = 1; TCCR1B = 0x0b;", 16e6 / 64 / 256}};
  for (const auto& [setup, rate] : cases) {
    Breadboard bench("uno", R"(watch = ["count"])",
                     fmt::format(R"(
      volatile uint16_t count;
      ISR(TIMER1_OVF_vect) {{ ++count; }}
      int main() {{ {} TIMSK1 = 1; sei(); for (;;) sleep_mode(); }})",
                                 setup));
    bench.run(495);
    EXPECT_NEAR(bench.watched(), rate / 2, 2) << setup;
  }
}

TEST(EmulatedChip, AOneClearsAFlagAndTogglesOnlyItsOwnPin) {
  Breadboard bench("uno", R"(watch = ["before", "after", "port", "late"])", R"(
    volatile uint8_t before, after, port, late;
    ISR(TIMER0_OVF_vect) { late = 1; }
    int main() {
      DDRB = 3; PCMSK0 = 1; PORTB = 3;
      before = PCIFR; PCIFR = 1; after = PCIFR;
      PINB |= 1; port = PORTB;
      TCCR0B = 1; _delay_us(50); TCCR0B = 0; sei(); TIMSK0 = 1;
      for (;;);
    })");
  EXPECT_EQ(bench.watched(0), 1);
  EXPECT_EQ(bench.watched(1), 0);
  EXPECT_EQ(bench.watched(2), 2);
  EXPECT_EQ(bench.watched(3), 1);
}

TEST(EmulatedChip, TheAdcReadsTheDividerOnAnyChannelAndNamesAnUnwiredOne) {
  Breadboard bench("mega", R"(
    battery = { pin = "A12", divider = 0.25 }
    stubs = [{ pin = "A1", volts = 1 }]
    watch = ["battery", "stub"])",
                   R"(
    volatile uint16_t battery, stub;
    uint16_t read(uint8_t channel) {
      ADMUX = 0x40 | channel % 8; ADCSRB = channel & 8; ADCSRA = 0xc7;
      while (ADCSRA & 0x40);
      return ADC;
    }
    int main() { for (;;) { battery = read(12); stub = read(1); read(3); } })");
  bench.surroundings.battery_voltage = 8;
  bench.run(2);
  EXPECT_NEAR(bench.watched(0), 1024 * 2.0 / 5, 1);
  EXPECT_NEAR(bench.watched(1), 1024 * 1.0 / 5, 1);
  EXPECT_THAT(unanswered(bench.log(), board_named("mega")),
              testing::ElementsAre("it reads 0 V from A3, where nothing is wired"));
}

TEST(EmulatedChip, AByteOnTheSerialPortTakesTenBits) {
  Breadboard bench("uno", R"(watch = ["sent"])", R"(
    volatile uint16_t sent;
    int main() { UBRR0 = 103; UCSR0B = 0x08; for (;; ++sent) { while (!(UCSR0A & 0x20)); UDR0 = 'x'; } })");
  bench.run(495);
  EXPECT_NEAR(bench.watched(), 16e6 / 16 / 104 / 10 / 2, 4);
}

TEST(EmulatedChip, TheMonitorAndAStubBothTalkOnSerialPorts) {
  Breadboard bench("atmega1284p", R"(stubs = [{ serial = 1, hears = "AT", says = "OK\n" }])", R"(
    int main() {
      UBRR0 = UBRR1 = 8; UCSR0B = UCSR1B = 0x18;
      for (;;) {
        if (UCSR0A & 0x80) UDR1 = UDR0;
        if (UCSR1A & 0x80) UDR0 = UDR1;
      }
    })");
  bench.run(5, "AT\x01");
  ASSERT_EQ(bench.log().lines.size(), 2);
  EXPECT_EQ(bench.log().lines[0].text, "AT\\x01");
  EXPECT_EQ(bench.log().last_printed(), "OK");
}

TEST(EmulatedChip, TheSpiStubAnswersAtTheBussSpeed) {
  Breadboard bench("uno",
                   "stubs = [{ spi = 0x5a }]\n"
                   R"(watch = ["answer", "cycles"])",
                   R"(
    volatile uint16_t answer, cycles;
    int main() {
      SPCR = 0x52; TCCR1B = 1; SPDR = 0;
      while (!(SPSR & 0x80));
      cycles = TCNT1; answer = SPDR;
      for (;;);
    })");
  EXPECT_EQ(bench.watched(0), 0x5a);
  EXPECT_NEAR(bench.watched(1), 8 * 64, 12);
}

TEST(EmulatedChip, EachKindOfResetIsToldApart) {
  const std::vector<std::pair<std::string, ResetCause>> cases{
      {"wdt_enable(WDTO_15MS);", ResetCause::watchdog},
      {"_delay_ms(16); hook();", ResetCause::jump_to_start},
      {"_delay_ms(16); TCCR0B = 1; TIMSK0 = 1; sei();", ResetCause::jump_to_start}};
  for (const auto& [fault, cause] : cases) {
    Breadboard bench("uno", "",
                     fmt::format("void (*volatile hook)(); int main() {{ {} for (;;); }}", fault));
    bench.run(15);
    ASSERT_EQ(bench.log().reset_count, 1) << fault;
    EXPECT_EQ(bench.log().resets[0].cause, cause);
    EXPECT_NEAR(bench.log().resets[0].time, 0.016, 0.0011);
  }
}

TEST(EmulatedChip, ACrashIsNamedAndAHaltIsNone) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"*(volatile char*)0x4000 = 1;", "stored to address 0x4000, past the end of RAM at 0x08ff"},
      {"((void (*)())0x3000)();", "ran off the end of its program"},
      {R"(asm(".word 0x0001");)", "an instruction that its chip lacks"}};
  for (const auto& [fault, words] : cases) {
    Breadboard bench("uno", "", fmt::format("int main() {{ {} for (;;); }}", fault));
    EXPECT_THAT(bench.run(5).crash, HasSubstr(words));
  }
  EXPECT_EQ(Breadboard("uno", "", "int main() { cli(); sleep_mode(); }").run(5).crash, "");
}

TEST(EmulatedChip, FreeStackIsWhatNothingHasWritten) {
  const auto free_with = [](int bytes) {
    Breadboard bench("uno", "",
                     fmt::format(R"(
      int main() {{ volatile char room[{}]; for (auto& each : room) each = 0; for (;;); }})",
                                 bytes));
    return bench.run(30).free_stack;
  };
  EXPECT_EQ(free_with(500) - free_with(1500), 1000);
  EXPECT_NEAR(free_with(500), 2048 - 500, 12);
}

TEST(EmulatedChip, VariablesAreFoundByTypeAndSetBeforeConstructorsRun) {
  Breadboard bench("uno", R"(
    set = { gain = 2.5, "config.offsets[1]" = -7 }
    watch = ["copy.kept", "config.offsets[1]", "config.count", "calls"])",
                   R"(
    float gain = 1;
    struct Config { uint32_t count; int16_t offsets[2]; } config = {3000000000, {1, 2}};
    struct Copy { Copy(float given) : kept(given) {} volatile float kept; } copy(gain);
    int main() { static volatile int8_t calls; calls = -3; for (;;); })");
  EXPECT_EQ(bench.watched(0), 2.5);
  EXPECT_EQ(bench.watched(1), -7);
  EXPECT_EQ(bench.watched(2), 3e9);
  EXPECT_EQ(bench.watched(3), -3);
}

}  // namespace
}  // namespace trundle::test
