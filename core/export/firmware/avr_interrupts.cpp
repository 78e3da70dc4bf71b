#include "core/export/firmware/avr_interrupts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/study/input_error.h"

namespace trundle {
namespace {

/// Each list of pins is like "B0 B1", with "--" for a gap.
struct InterruptPins {
  std::string_view chip;
  std::string_view external;                 ///< INT0, INT1 and so on
  std::array<std::string_view, 4> changing;  ///< the bits of PCMSK0, PCMSK1 and so on
  std::array<std::string_view, 6> timers;    ///< the outputs of each 16-bit one, by its number
};

constexpr std::string_view all_of_b = "B0 B1 B2 B3 B4 B5 B6 B7";
constexpr std::string_view all_of_d = "D0 D1 D2 D3 D4 D5 D6 D7";
// clang-format off
constexpr std::array<InterruptPins, 4> interrupt_pins{{
    {"atmega328p", "D2 D3", {all_of_b, "C0 C1 C2 C3 C4 C5 C6", all_of_d}, {"", "B1 B2"}},
    {"atmega32u4", "D0 D1 D2 D3 -- -- E6", {all_of_b}, {"", "B5 B6 B7", "", "C6"}},
    {"atmega1284p", "D2 D3 B2", {"A0 A1 A2 A3 A4 A5 A6 A7", all_of_b, "C0 C1 C2 C3 C4 C5 C6 C7", all_of_d}, {"", "D5 D4", "", "B6 B7"}},
    {"atmega2560", "D0 D1 D2 D3 E4 E5 E6 E7", {all_of_b, "E0 J0 J1 J2 J3 J4 J5 J6", "K0 K1 K2 K3 K4 K5 K6 K7"}, {"", "B5 B6 B7", "", "E3 E4 E5", "H3 H4 H5", "L3 L4 L5"}},
}};
// clang-format on

const InterruptPins& interrupt_pins_of(const Chip& chip) {
  const auto* found = std::ranges::find(interrupt_pins, chip.name, &InterruptPins::chip);
  if (found == interrupt_pins.end())
    throw InputError(fmt::format("no sketch is written for the {}", chip.name), "firmware.board");
  return *found;
}

}  // namespace

std::optional<AvrInterrupt> pin_interrupt(const Chip& chip, Pin pin) {
  const InterruptPins& pins = interrupt_pins_of(chip);
  if (const auto number = place_in(pins.external, pin)) {
    return AvrInterrupt{fmt::format("INT{}_vect", *number),
                        fmt::format("  EICR{0} |= _BV(ISC{1}0); /* both edges of P{2}{3} */\n"
                                    "  EIMSK |= _BV(INT{1});",
                                    *number < 4 ? 'A' : 'B', *number, pin.port, pin.bit)};
  }
  for (std::size_t group = 0; group < pins.changing.size(); ++group) {
    if (const auto bit = place_in(pins.changing.at(group), pin)) {
      return AvrInterrupt{fmt::format("PCINT{}_vect", group),
                          fmt::format("  PCMSK{0} |= _BV({1}); /* any change of P{2}{3} */\n"
                                      "  PCICR |= _BV(PCIE{0});",
                                      group, *bit, pin.port, pin.bit)};
    }
  }
  return std::nullopt;
}

std::optional<AvrInterrupt> timer_interrupt(const Chip& chip, std::span<const Pin> pwm_pins,
                                            double rate) {
  const auto& timers = interrupt_pins_of(chip).timers;
  for (std::size_t number = 0; number < timers.size(); ++number) {
    const std::string_view outputs = timers.at(number);
    const auto is_output = [&](Pin pin) { return place_in(outputs, pin).has_value(); };
    if (outputs.empty() || std::ranges::any_of(pwm_pins, is_output)) continue;
    return AvrInterrupt{fmt::format("TIMER{}_COMPA_vect", number),
                        fmt::format("  TCCR{0}A = 0; /* timer {0} ticks at {1:.0f} Hz */\n"
                                    "  TCCR{0}B = _BV(WGM{0}2) | _BV(CS{0}0);\n"
                                    "  OCR{0}A = (uint16_t)(F_CPU / {1:.1f} - 0.5);\n"
                                    "  TCNT{0} = 0;\n"
                                    "  TIMSK{0} = _BV(OCIE{0}A);",
                                    number, rate)};
  }
  return std::nullopt;
}

}  // namespace trundle
