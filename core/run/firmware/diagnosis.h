#pragma once

#include "core/run/firmware/firmware_log.h"

// What a firmware's log says, in words.
namespace trundle {

inline constexpr std::string_view imu_is_asleep =
    "it reads only zeros from the MPU-6050, which sleeps until 0 is written to its register 0x6B";

/// Why it may never have driven a motor.
std::string why_idle(const FirmwareLog& log, const Image& image, const Board& board);
std::string why_overrun(const FirmwareLog& log, const Image& image, double period);
std::string_view why_reset(emulation::ResetCause cause);
/// A clause for each kind of thing that it asked of the wiring in vain.
std::vector<std::string> unanswered(const FirmwareLog& log, const Board& board);
/// A clause on the drivers' pins that were never made outputs; empty if there are none.
std::string weak_pins(const FirmwareLog& log, const Board& board);
/// "D9 and D10", for the pins that pulse and drive nothing; empty if there are none.
std::string stray_pwm(const FirmwareLog& log, const Board& board);

}  // namespace trundle
