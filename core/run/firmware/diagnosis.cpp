#include "core/run/firmware/diagnosis.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/study/names.h"

namespace trundle {
namespace {

using NoticeKind = emulation::Notice::Kind;

std::string listed_notices(const FirmwareLog& log, NoticeKind kind, auto name_of) {
  constexpr std::size_t most = 4;
  std::vector<std::string> names;
  for (const emulation::Notice& notice : log.notices) {
    if (notice.kind == kind) names.push_back(name_of(notice));
  }
  if (names.size() > most) {
    names[most - 1] = fmt::format("{} more", names.size() - most + 1);
    names.resize(most);
  }
  return joined_with_and(names);
}

/// The functions that took most of the time.
std::string busiest_functions(const LoopTimer& loop, const Image& image) {
  std::map<std::string, int> counts;
  int total = 0;
  for (const auto& [address, count] : loop.places()) {
    const std::string_view name = image.function_at(address);
    // Arduino's delay() does little but call this.
    if (!name.empty()) counts[name == "micros" ? "delay" : std::string(name)] += count;
    total += count;
  }
  std::vector<std::string> names;
  for (const auto& [name, count] : counts) {
    if (4 * count > total) names.push_back(name + "()");
  }
  return joined_with_and(names);
}

}  // namespace

std::vector<std::string> unanswered(const FirmwareLog& log, const Board& board) {
  std::vector<std::string> clauses;
  const std::string addresses = listed_notices(log, NoticeKind::no_i2c_chip, [](const auto& each) {
    return fmt::format("{:#04x}", each.number);
  });
  if (!addresses.empty()) clauses.push_back("it finds no chip on the I2C bus at " + addresses);
  const std::string channels = listed_notices(log, NoticeKind::unwired_adc, [&](const auto& each) {
    return board.name_of_channel(each.number);
  });
  if (!channels.empty())
    clauses.push_back(fmt::format("it reads 0 V from {}, where nothing is wired", channels));
  const std::string ports = listed_notices(
      log, NoticeKind::closed_port, [](const auto& each) { return std::to_string(each.number); });
  if (!ports.empty())
    clauses.push_back(fmt::format(
        "it is sent text on serial port {}, which it has not opened{}", ports,
        board.chip->name == "atmega32u4" ? R"( (for Serial, set firmware.serial = "usb"))" : ""));
  return clauses;
}

std::string stray_pwm(const FirmwareLog& log, const Board& board) {
  return listed_notices(log, NoticeKind::unwired_pwm,
                        [&](const auto& each) { return board.name_of(each.pin); });
}

std::string weak_pins(const FirmwareLog& log, const Board& board) {
  const std::string pins = listed_notices(
      log, NoticeKind::weak_pin, [&](const auto& each) { return board.name_of(each.pin); });
  if (pins.empty()) return {};
  return fmt::format(
      "the firmware writes to {} with no pinMode(OUTPUT), and a real driver may not follow that",
      pins);
}

std::string why_idle(const FirmwareLog& log, const Image& image, const Board& board) {
  std::vector<std::string> clauses = unanswered(log, board);
  clauses.insert(clauses.begin(), "it never drove a motor");
  if (const std::string pins = stray_pwm(log, board); !pins.empty())
    clauses.push_back(fmt::format("it pulses {}, where no motor is wired", pins));
  if (log.has_noticed(NoticeKind::used_spi))
    clauses.emplace_back("it talks to an SPI chip, which may need a stub");
  const std::string_view function = image.function_at(log.last.program_counter);
  if (log.has_noticed(NoticeKind::asleep)) {
    clauses.emplace_back(imu_is_asleep);
  } else if (!function.empty()) {
    clauses.push_back(fmt::format("it was last in {}()", function));
  }
  if (!log.last_printed().empty())
    clauses.push_back(fmt::format("it last printed \"{:.60}\"", log.last_printed()));
  return fmt::format("{}", fmt::join(clauses, "; "));
}

std::string why_overrun(const FirmwareLog& log, const Image& image, double period) {
  const std::string functions = busiest_functions(log.loop(), image);
  return fmt::format(
      "it went {} without {}, where firmware.period is {}{}{}",
      format_quantity(log.loop().longest(), unit::ms, 3),
      log.gyro.has_ticked() ? "reading the gyro" : "updating the left motor",
      format_quantity(period, unit::ms, 3),
      functions.empty() ? "" : ", and spent that mostly in " + functions,
      log.gyro.has_ticked() ? "" : "; if it has no steady loop, set gates.overruns = false");
}

std::string_view why_reset(emulation::ResetCause cause) {
  if (cause == emulation::ResetCause::watchdog) return "its watchdog ran out";
  if (cause == emulation::ResetCause::power_loss) return "its power failed";
  return "it jumped to address 0, as a null function pointer or an interrupt with no handler does";
}

}  // namespace trundle
