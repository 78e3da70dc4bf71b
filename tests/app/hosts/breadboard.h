#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "core/run/consent.h"
#include "core/run/firmware/loading.h"
#include "core/run/firmware/running_firmware.h"
#include "core/study/format/study_reader.h"
#include "tests/support/skipping.h"
#include "tests/support/support.h"

namespace trundle::test {

/// Builds a small C++ program for an AVR, and gives its .elf file.
inline std::string built_for_avr(const Folder& folder, const std::string& chip,
                                 std::string_view program, std::string_view flags = "-gdwarf-4") {
  skip_without_emulator();
  const std::string source = folder.write("program.cpp", fmt::format(R"(
    #include <avr/interrupt.h>
    #include <avr/io.h>
    #include <avr/sleep.h>
    #include <avr/wdt.h>
    #include <stdint.h>
    #include <util/delay.h>
    {})",
                                                                     program));
  const std::string command =
      fmt::format("avr-g++ -std=gnu++11 -Os -mmcu={} -DF_CPU=16000000 {} '{}' -o '{}'", chip, flags,
                  source, folder / "program.elf");
  EXPECT_EQ(std::system(command.c_str()), 0) << command;
  return folder / "program.elf";
}

inline Study with_firmware(Study study, const std::string& file) {
  trust(study.source, load_firmware(study, file));
  return read_study(study.source);
}

/// A program on a board with no robot, whose surroundings a test sets by hand. Each step is 1 ms.
class Breadboard {
 public:
  /// `wiring` is the rest of [firmware], and `robot` that of [robot].
  Breadboard(const std::string& board, std::string_view wiring, std::string_view program,
             std::string_view robot = R"(drive = "voltage")")
      : file_(built_for_avr(folder_, std::string(board_named(board).chip->name), program)),
        study_(with_firmware(study_from(fmt::format(R"(
          [robot]
          gyro_density = 0
          accelerometer_density = 0
          {}
          [controller]
          type = "firmware"
          [firmware]
          file = "{}"
          board = "{}"
          start = {{ hold = 0, release = 0.005 }}
          {})",
                                                    robot, file_, board, wiring)),
                             file_)),
        firmware_(study_, study_.robot, 0.001, 1),
        surroundings(firmware_.held_at(0)) {}

  const emulation::Reply& run(int steps = 1, const std::string& typed = {}) {
    for (int i = 0; i < steps; ++i)
      firmware_.step({.surroundings = surroundings, .typed = i == 0 ? typed : ""});
    return log().last;
  }
  /// Of the variables under `watch`.
  double watched(std::size_t place = 0) const { return firmware_.watched(place); }
  const FirmwareLog& log() const { return firmware_.log(); }
  const RunningFirmware& firmware() const { return firmware_; }

 private:
  Folder folder_;
  std::string file_;
  Study study_;
  RunningFirmware firmware_;

 public:
  emulation::Surroundings surroundings;
};

}  // namespace trundle::test
