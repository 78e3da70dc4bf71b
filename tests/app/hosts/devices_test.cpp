#include <cmath>
#include <numbers>
#include <random>

#include "core/run/firmware/diagnosis.h"
#include "tests/app/hosts/breadboard.h"

// Expected values are from the devices' data sheets.
namespace trundle::test {
namespace {

/// A strict I2C driver, which counts every status that is not the data sheet's.
constexpr std::string_view i2c_driver = R"(
  volatile uint8_t surprises;
  void go(uint8_t bits, uint8_t status) {
    TWCR = 0x84 | bits;
    while (!(TWCR & 0x80));
    surprises += (TWSR & 0xf8) != status;
  }
  void send(uint8_t byte, uint8_t status) { TWDR = byte; go(0, status); }
  void choose(uint8_t chip, uint8_t place) { go(0x20, 0x08); send(chip * 2, 0x18); send(place, 0x28); }
  void stop() { TWCR = 0x94; while (TWCR & 0x10); }
  void put(uint8_t chip, uint8_t place, uint8_t value) { choose(chip, place); send(value, 0x28); stop(); }
  void get(uint8_t chip, uint8_t place, uint8_t* bytes, uint8_t count) {
    choose(chip, place); go(0x20, 0x10); send(chip * 2 + 1, 0x40);
    while (count--) { go(count ? 0x40 : 0, count ? 0x50 : 0x58); *bytes++ = TWDR; }
    stop();
  })";

std::string on_i2c(std::string_view program) { return fmt::format("{}\n{}", i2c_driver, program); }

TEST(VirtualDevices, EachBridgeDrivesBrakesAndCoasts) {
  struct Case {
    std::string pins;
    int port;  // D4 is 0x10; D5 pulses at a quarter
    double duty, open_share;
  };
  const std::string inputs = R"(pwm = "D5", in1 = "D4", in2 = "D7")";
  const std::vector<Case> cases{{R"(pwm = "D5", dir = "D4")", 0x10, 0.25, 0},
                                {R"(pwm = "D5", dir = "D4")", 0, -0.25, 0},
                                {R"(pwm = "D5", dir = "D4", enable = "D7")", 0x10, 0, 1},
                                {inputs, 0x10, 0.25, 0},
                                {inputs, 0x80, -0.25, 0},
                                {inputs, 0x90, 0, 0},
                                {inputs, 0, 0, 1},
                                {R"(in1 = "D5", in2 = "D4")", 0, 0.25, 0},
                                {R"(in1 = "D5", in2 = "D4")", 0x10, -0.75, 0}};
  for (const auto& [pins, port, duty, open_share] : cases) {
    Breadboard bench("uno", fmt::format("right = {{ {} }}", pins),
                     fmt::format(R"(
      int main() {{ DDRD = 0xf0; PORTD = {}; TCCR0A = 0x23; TCCR0B = 1; OCR0B = 63; for (;;); }})",
                                 port));
    EXPECT_DOUBLE_EQ(bench.run().drivers[1].duty, duty) << pins << ' ' << port;
    EXPECT_DOUBLE_EQ(bench.run().drivers[1].open_share, open_share) << pins << ' ' << port;
  }
}

TEST(VirtualDevices, PulsesMadeInSoftwareAreAveragedOverTheStep) {
  Breadboard bench("uno", R"(left = { pwm = "D4", dir = "D7" })", R"(
    int main() { DDRD = 0x90; for (;;) { PORTD = 0x90; _delay_us(30); PORTD = 0x80; _delay_us(70); } })");
  EXPECT_NEAR(bench.run().drivers[0].duty, 0.3, 0.01);
}

TEST(VirtualDevices, AStepperDriverCountsRisesWhileItIsEnabled) {
  Breadboard bench("uno", R"(left = { step = "D2", dir = "D3", disable = "D4" })", R"(
    void pulse(int count) { while (count--) { PORTD |= 4; PORTD &= ~4; } }
    int main() {
      DDRD = 0x1c; _delay_us(5500);
      PORTD = 0x08; pulse(12); PORTD = 0; pulse(5); PORTD = 0x10; pulse(3);
      for (;;);
    })",
                   R"(drive = "stepper")");
  EXPECT_EQ(bench.run().drivers[0].steps, 7);
  EXPECT_EQ(bench.run().drivers[0].open_share, 1);
}

TEST(VirtualDevices, EncodersCountTheWheelsAngleWhateverItDoesAndThePortIsWritten) {
  for (const bool is_xor : {false, true}) {
    Breadboard bench("mega",
                     fmt::format(R"(
      left = {{ encoder = ["A8", "A9"], encoder_xor = {}, counts = 1000 }}
      right = {{ encoder = ["D2"], counts = 300 }}
      watch = ["count", "edges"])",
                                 is_xor),
                     fmt::format(R"(
      volatile int16_t count, edges;
      ISR(PCINT2_vect) {{
        static uint8_t was_a, was_b;
        const uint8_t pins = PINK, b = pins >> 1 & 1, a = (pins & 1) ^ ({} && b);
        count += (a ^ was_b) - (was_a ^ b);
        was_a = a; was_b = b;
      }}
      ISR(INT4_vect) {{ ++edges; }}
      int main() {{
        EICRB = 1; EIFR = 0xff; EIMSK = 0x10; PCMSK2 = {} ? 1 : 3; PCICR = 4; sei();
        for (;;) {{ PORTK = 3; PORTE = 0x10; }}
      }})",
                                 is_xor, is_xor));
    std::mt19937 random(7);
    auto& [left, right] = bench.surroundings.wheel_angles;
    for (int step = 0; step < 200; ++step) {
      left += std::uniform_real_distribution(-0.06, 0.08)(random);
      right -= 0.05;
      bench.run();
    }
    bench.run();
    EXPECT_EQ(bench.watched(0), std::round(left * 1000 / (2 * std::numbers::pi))) << is_xor;
    EXPECT_EQ(bench.watched(1), std::round(-right * 300 / (2 * std::numbers::pi)));
  }
}

TEST(VirtualDevices, AButtonPullsItsPinLow) {
  Breadboard bench("uno",
                   R"(buttons = [{ name = "go", pin = "D12" }])"
                   "\nwatch = [\"is_up\"]",
                   "volatile uint8_t is_up; int main() { for (;;) is_up = PINB >> 4 & 1; }");
  EXPECT_EQ(bench.watched(), 1);
  bench.surroundings.pressed = 1;
  bench.run();
  EXPECT_EQ(bench.watched(), 0);
}

TEST(VirtualDevices, TheI2cBusKeepsItsClockAndItsStatuses) {
  Breadboard bench("uno", R"(
    stubs = [{ i2c = 0x1e, registers = [[10, 0x48]] }]
    watch = ["bytes[0]", "bytes[1]", "ticks", "surprises"])",
                   on_i2c(R"(
    uint8_t bytes[14]; volatile uint16_t ticks;
    int main() {
      TWBR = 72; put(0x1e, 11, 0x34);
      TCCR1B = 2; get(0x1e, 10, bytes, 14); ticks = TCNT1;
      go(0x20, 0x08); send(0x69 * 2, 0x20); stop();
      for (;;);
    })"));
  EXPECT_EQ(bench.watched(0), 0x48);
  EXPECT_EQ(bench.watched(1), 0x34);
  // 17 bytes of 9 bits, two starts and a stop at 100 kHz, and the driver's own time.
  EXPECT_THAT(bench.watched(2) / 2, testing::AllOf(testing::Ge(1560), testing::Le(1660)));
  EXPECT_EQ(bench.watched(3), 0);
  EXPECT_THAT(unanswered(bench.log(), board_named("uno")),
              testing::ElementsAre("it finds no chip on the I2C bus at 0x69"));
}

TEST(VirtualDevices, TheMpu6050ReadsInItsOwnAxesRangesAndRate) {
  Breadboard bench("uno", R"(
    imu = { forward = "-y", up = "+z", interrupt = "D2" }
    watch = ["words[1]", "words[2]", "words[4]", "samples", "asleep", "surprises"])",
                   on_i2c(R"(
    volatile int16_t words[7], samples, asleep = 1;
    ISR(INT0_vect) { ++samples; }
    int main() {
      uint8_t bytes[14];
      TWBR = 12; _delay_ms(2); get(0x68, 0x3f, bytes, 1); asleep = bytes[0];
      put(0x68, 0x1a, 3); put(0x68, 0x19, 4); put(0x68, 0x1b, 0x08); put(0x68, 0x1c, 0x08);
      put(0x68, 0x38, 1); put(0x68, 0x6b, 0);
      EICRA = 3; EIFR = 3; EIMSK = 1; sei();
      for (;;) {
        get(0x68, 0x3b, bytes, 14);
        for (int i = 0; i < 7; ++i) words[i] = bytes[2 * i] << 8 | bytes[2 * i + 1];
      }
    })"));
  bench.surroundings = bench.firmware().held_at(0.3, 100 * degree);
  bench.run(500);
  EXPECT_NEAR(bench.watched(0), 8192 * 9.81 / 9.80665 * std::sin(0.3), 1);
  EXPECT_NEAR(bench.watched(1), 8192 * 9.81 / 9.80665 * std::cos(0.3), 1);
  EXPECT_NEAR(bench.watched(2), 6550, 1);
  EXPECT_NEAR(bench.watched(3), 100, 2);
  EXPECT_EQ(bench.watched(4), 0);
  EXPECT_EQ(bench.watched(5), 0);
  bench.surroundings = bench.firmware().held_at(0, 600 * degree);
  bench.run(60);
  EXPECT_EQ(bench.watched(2), 32767);
}

TEST(VirtualDevices, TheMpu6050sFilterDelaysAsItsTableSays) {
  for (const auto& [setting, delay] : {std::pair{2, 2.8}, {4, 8.3}, {6, 18.6}}) {
    Breadboard bench("uno", "imu = {}\nwatch = [\"rate\"]",
                     on_i2c(fmt::format(R"(
      volatile int16_t rate;
      int main() {{
        uint8_t bytes[2];
        TWBR = 2; put(0x68, 0x1a, {}); put(0x68, 0x6b, 0);
        for (;;) {{ get(0x68, 0x45, bytes, 2); rate = bytes[0] << 8 | bytes[1]; }}
      }})",
                                        setting)));
    constexpr int steps = 200;
    for (int step = 1; step <= steps; ++step) {
      bench.surroundings.rate[1] = step * degree;
      bench.run();
    }
    // A ramp's value at the start of a step is held through it, which is half a step of delay.
    EXPECT_NEAR(steps - bench.watched() / 131 + 0.5, delay, 0.1);
  }
}

TEST(VirtualDevices, TheDmpKeepsItsUploadAndQueuesQuaternions) {
  Breadboard bench("uno",
                   "imu = { dmp = true }\n"
                   R"(watch = ["kept", "w", "y", "packets"])",
                   on_i2c(R"(
    volatile int16_t kept, w, y, packets;
    int main() {
      uint8_t bytes[42];
      TWBR = 12; put(0x68, 0x6b, 0); put(0x68, 0x1a, 3); put(0x68, 0x19, 4);
      put(0x68, 0x6d, 2); put(0x68, 0x6e, 0x17); put(0x68, 0x6f, 1);
      put(0x68, 0x6e, 0x17); get(0x68, 0x6f, bytes, 1); kept = bytes[0];
      put(0x68, 0x6a, 0xc4);
      for (;;) {
        get(0x68, 0x72, bytes, 2);
        if (bytes[1] < 42) continue;
        get(0x68, 0x74, bytes, 42);
        w = bytes[0] << 8 | bytes[1]; y = bytes[8] << 8 | bytes[9]; ++packets;
      }
    })"));
  bench.surroundings = bench.firmware().held_at(0.4);
  bench.run(300);
  EXPECT_EQ(bench.watched(0), 1);
  EXPECT_NEAR(bench.watched(1), 16384 * std::cos(0.2), 1);
  EXPECT_NEAR(bench.watched(2), 16384 * std::sin(0.2), 1);
  EXPECT_NEAR(bench.watched(3), 30, 1);
  EXPECT_NEAR(bench.log().loop().mean(), 0.01, 1e-4);
}

TEST(VirtualDevices, TheLsm6ds33ReadsInItsOwnAxesAndRanges) {
  Breadboard bench("leonardo", R"(
    imu = { chip = "lsm6ds33", forward = "-z", up = "+x" }
    watch = ["identity", "words[1]", "words[3]", "words[5]"])",
                   on_i2c(R"(
    uint8_t identity; int16_t words[6];
    int main() {
      TWBR = 12; get(0x6b, 0x0f, &identity, 1); put(0x6b, 0x10, 0x88); put(0x6b, 0x11, 0x58);
      for (;;) get(0x6b, 0x22, (uint8_t*)words, 12);
    })"));
  bench.surroundings = bench.firmware().held_at(0.3, 70 * degree);
  bench.run(60);
  EXPECT_EQ(bench.watched(0), 0x69);
  EXPECT_NEAR(bench.watched(1), 70 / 0.035, 1);
  EXPECT_NEAR(bench.watched(2), 9.81 / 9.80665 * std::cos(0.3) / 0.000122, 1);
  EXPECT_NEAR(bench.watched(3), 9.81 / 9.80665 * std::sin(0.3) / 0.000122, 1);
}

}  // namespace
}  // namespace trundle::test
