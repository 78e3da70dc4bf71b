#include "core/run/firmware/firmware_log.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/study/firmware/metrics.h"

namespace trundle {

FirmwareLog::FirmwareLog(double own_time_step, double period)
    : time_step(own_time_step), gyro(overrun_factor * period), motor(overrun_factor * period) {}

void FirmwareLog::add(const emulation::Reply& reply) {
  // Fast PWM gives a sliver of a pulse even for a duty of zero.
  const auto drives = [](const emulation::DriverActivity& each) {
    return std::abs(each.duty) > 0.005 || each.steps != 0;
  };
  const bool is_driving = std::ranges::any_of(reply.drivers, drives);
  has_driven = has_driven || is_driving;
  time_loops(reply, is_driving);
  add_text(reply.printed, false);
  for (const emulation::ResetCause cause : reply.resets) add_reset(cause);
  notices.insert(notices.end(), reply.notices.begin(), reply.notices.end());
  i2c_time += reply.i2c_time;
  if (reply.crash.empty()) least_stack = std::min(least_stack, reply.free_stack);
  last = reply;
  ++steps;
}

void FirmwareLog::add_reset(emulation::ResetCause cause) {
  constexpr std::size_t most_kept = 10;
  if (reset_count++ < most_kept) resets.push_back({time(), cause});
}

void FirmwareLog::time_loops(const emulation::Reply& reply, bool is_driving) {
  constexpr double one_update = 3e-4;  // s, within which several registers are written
  for (const double after : reply.gyro_readings) gyro.tick(time() + after);
  for (const double after : reply.motor_updates) {
    if (time() + after - std::exchange(last_motor_update_, time() + after) > one_update)
      motor.tick(time() + after);
  }
  gyro.wait(time() + time_step, reply.program_counter, false);
  motor.wait(time() + time_step, reply.program_counter, !has_hung(reply) && !is_driving);
}

/// A firmware may leave its motors alone while they rest, but not by halting, unless that is how it
/// always waits for its interrupts.
bool FirmwareLog::has_hung(const emulation::Reply& reply) {
  constexpr int sure = 20;  // steps
  // An interrupt takes it away for a step now and then.
  halted_steps_ = std::clamp(halted_steps_ + (reply.is_halted ? 1 : -1), 0, 10 * sure);
  if (halted_steps_ > sure && !reply.motor_updates.empty()) works_in_interrupts_ = true;
  return halted_steps_ > 5 * sure && !works_in_interrupts_;
}

void FirmwareLog::add_typed(std::string_view text) {
  if (text.empty()) return;
  is_line_open_ = false;
  add_text(text, true);
  is_line_open_ = false;
}

void FirmwareLog::add_text(std::string_view text, bool is_typed) {
  constexpr std::size_t longest_line = 200;
  for (const char letter : text) {
    if (letter == '\r' || letter == '\n') {
      is_line_open_ = false;
      continue;
    }
    if (!std::exchange(is_line_open_, true) || lines.back().text.size() >= longest_line)
      lines.push_back({time(), is_typed, {}});
    const bool is_printable = (letter >= ' ' && letter <= '~') || letter == '\t';
    lines.back().text += is_printable ? std::string(1, letter)
                                      : fmt::format("\\x{:02x}", static_cast<std::uint8_t>(letter));
  }
  while (lines.size() > most_lines) lines.pop_front();
}

void FirmwareLog::skip_step() {
  ++steps;
  for (LoopTimer* each : {&gyro, &motor}) each->wait(time(), 0, true);
}

void FirmwareLog::release(bool balances) {
  released_at = time();
  i2c_time = 0;
  gyro.restart(time(), balances);
  motor.restart(time(), true);
}

std::string_view FirmwareLog::last_printed() const {
  const auto found = std::ranges::find(lines.rbegin(), lines.rend(), false, &Line::is_typed);
  return found == lines.rend() ? std::string_view() : found->text;
}

bool FirmwareLog::has_noticed(emulation::Notice::Kind kind) const {
  return std::ranges::count(notices, kind, &emulation::Notice::kind) > 0;
}

}  // namespace trundle
