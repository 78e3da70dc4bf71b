#pragma once

#include <deque>

#include "core/run/firmware/loop_timer.h"
#include "core/run/firmware/protocol.h"

namespace trundle {

/// All that a firmware has been seen to do. Its times count from power-on.
struct FirmwareLog {
  struct Line {
    double time = 0;
    bool is_typed = false;  ///< or else printed by the firmware
    std::string text;       ///< printable ASCII, with any other byte written as \x1b
  };
  struct Reset {
    double time = 0;
    emulation::ResetCause cause{};
  };
  static constexpr std::size_t most_lines = 2000;  // the latest are kept

  FirmwareLog(double own_time_step, double period);

  void add(const emulation::Reply& reply);
  void add_reset(emulation::ResetCause cause);
  void add_typed(std::string_view text);
  /// For a step in which the chip was frozen, or had no power.
  void skip_step();
  /// The hand lets go. A robot that does not balance may need its gyro only until then.
  void release(bool balances);

  double time() const { return static_cast<double>(steps) * time_step; }
  const LoopTimer& loop() const { return gyro.has_ticked() ? gyro : motor; }
  /// Empty if it has printed nothing.
  std::string_view last_printed() const;
  bool has_noticed(emulation::Notice::Kind kind) const;

  double time_step;
  std::int64_t steps = 0;
  double released_at = 0;
  emulation::Reply last;
  bool has_driven = false;
  double i2c_time = 0;  ///< s, since its release
  std::uint32_t least_stack = UINT32_MAX;
  LoopTimer gyro, motor;
  std::deque<Line> lines;
  std::vector<Reset> resets;  ///< the first few
  std::size_t reset_count = 0;
  std::vector<emulation::Notice> notices;

 private:
  void add_text(std::string_view text, bool is_typed);
  void time_loops(const emulation::Reply& reply, bool is_driving);
  bool has_hung(const emulation::Reply& reply);

  int halted_steps_ = 0;
  bool works_in_interrupts_ = false;
  bool is_line_open_ = false;
  double last_motor_update_ = -1;
};

}  // namespace trundle
