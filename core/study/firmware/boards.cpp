#include "core/study/firmware/boards.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

// clang-format off
constexpr Chip atmega328p{"atmega328p", 32768, 0, 0,
    "B0 B1 B2 B3 B4 B5 B6 B7 C0 C1 C2 C3 C4 C5 C6 D0 D1 D2 D3 D4 D5 D6 D7",
    "B1 B2 B3 D3 D5 D6", "C4 C5 D0 D1", "C0 C1 C2 C3 C4 C5 -- --"};
constexpr Chip atmega32u4{"atmega32u4", 32768, 1, 1,
    "B0 B1 B2 B3 B4 B5 B6 B7 C6 C7 D0 D1 D2 D3 D4 D5 D6 D7 E2 E6 F0 F1 F4 F5 F6 F7",
    "B5 B6 B7 C6 C7 D0 D7", "D1 D0 D2 D3", "F0 F1 -- -- F4 F5 F6 F7 D4 D6 D7 B4 B5 B6"};
constexpr Chip atmega1284p{"atmega1284p", 131072, 0, 1,
    "A0 A1 A2 A3 A4 A5 A6 A7 B0 B1 B2 B3 B4 B5 B6 B7 C0 C1 C2 C3 C4 C5 C6 C7 D0 D1 D2 D3 D4 D5 D6 D7",
    "B3 B4 B6 B7 D4 D5 D6 D7", "C1 C0 D0 D1 D2 D3", "A0 A1 A2 A3 A4 A5 A6 A7"};
constexpr std::string_view mega_pins =
    "E0 E1 E4 E5 G5 E3 H3 H4 H5 H6 B4 B5 B6 B7 J1 J0 H1 H0 D3 D2 D1 D0 A0 A1 A2 A3 A4 A5 A6 A7 "
    "C7 C6 C5 C4 C3 C2 C1 C0 D7 G2 G1 G0 L7 L6 L5 L4 L3 L2 L1 L0 B3 B2 B1 B0 "
    "F0 F1 F2 F3 F4 F5 F6 F7 K0 K1 K2 K3 K4 K5 K6 K7";
constexpr Chip atmega2560{"atmega2560", 262144, 0, 3, mega_pins,
    "B4 B5 B6 B7 E3 E4 E5 G5 H3 H4 H5 H6 L3 L4 L5", "D1 D0 E0 E1 D2 D3 H0 H1 J0 J1",
    "F0 F1 F2 F3 F4 F5 F6 F7 K0 K1 K2 K3 K4 K5 K6 K7"};

constexpr std::string_view uno_pins = "D0 D1 D2 D3 D4 D5 D6 D7 B0 B1 B2 B3 B4 B5 C0 C1 C2 C3 C4 C5";
constexpr std::string_view leonardo_pins =
    "D2 D3 D1 D0 D4 C6 D7 E6 B4 B5 B6 B7 D6 C7 B3 B1 B2 B0 F7 F6 F5 F4 F1 F0";

constexpr std::array all_boards{
    Board{"uno", &atmega328p, 16e6, "arduino:avr:uno", uno_pins, "012345"},
    Board{"nano", &atmega328p, 16e6, "arduino:avr:nano:cpu=atmega328", uno_pins, "01234567"},
    Board{"pro-mini", &atmega328p, 16e6, "arduino:avr:pro:cpu=16MHzatmega328", uno_pins, "01234567"},
    Board{"leonardo", &atmega32u4, 16e6, "arduino:avr:leonardo", leonardo_pins, "7654108abcd9"},
    Board{"micro", &atmega32u4, 16e6, "arduino:avr:micro", leonardo_pins, "7654108abcd9"},
    Board{"mega", &atmega2560, 16e6, "arduino:avr:mega:cpu=atmega2560", mega_pins, "0123456789abcdef"},
    Board{"atmega1284p", &atmega1284p, 16e6, "", "", "01234567"}};
// clang-format on

/// Each pin of a list takes two letters and a space.
constexpr std::size_t pin_width = 3;

std::optional<Pin> pin_at(std::string_view pins, std::size_t place) {
  if (place * pin_width >= pins.size() || pins[place * pin_width] == '-') return std::nullopt;
  return Pin{pins[place * pin_width], pins[place * pin_width + 1] - '0'};
}

/// The number after `letter`, if that is all there is.
std::optional<std::size_t> number_after(std::string_view letter, std::string_view name) {
  if (!name.starts_with(letter)) return std::nullopt;
  std::uint8_t number = 0;
  const auto [end, fault] = std::from_chars(name.begin() + letter.size(), name.end(), number);
  if (fault != std::errc() || end != name.end()) return std::nullopt;
  return number;
}

std::optional<int> analog_channel(const Board& board, std::string_view name) {
  const auto number = number_after("a", name);
  if (!number || *number >= board.analog_channels.size()) return std::nullopt;
  return std::stoi(std::string(1, board.analog_channels[*number]), nullptr, 16);
}

}  // namespace

std::optional<int> place_in(std::string_view pins, Pin pin) {
  const std::size_t at = pins.find(fmt::format("{}{}", pin.port, pin.bit));
  if (at == std::string_view::npos) return std::nullopt;
  return static_cast<int>(at / pin_width);
}

Pin Board::pin(std::string_view pin_name) const {
  const std::string own = lower_case(trimmed(pin_name));
  std::optional<Pin> found;
  if (const auto number = number_after(own.starts_with('d') ? "d" : "", own)) {
    found = pin_at(digital_pins, *number);
  } else if (const auto channel = analog_channel(*this, own)) {
    found = pin_of_channel(*channel);
    if (!found) throw InputError(fmt::format("{} can only be read as a voltage", pin_name));
  } else if (own.size() == 3 && own[0] == 'p') {
    const Pin named{static_cast<char>(own[1] - 'a' + 'A'), own[2] - '0'};
    if (named.bit >= 0 && named.bit < 8 && place_in(chip->pins, named)) found = named;
  }
  if (found) return *found;
  throw InputError(fmt::format(R"(the {} has no pin "{}"; write one such as {})", name, pin_name,
                               digital_pins.empty() ? R"("PD5")" : R"("D5", "A2" or "PD5")"));
}

int Board::adc_channel(std::string_view pin_name) const {
  if (const auto channel = analog_channel(*this, lower_case(trimmed(pin_name)))) return *channel;
  if (const auto channel = place_in(chip->adc_pins, pin(pin_name))) return *channel;
  throw InputError(fmt::format("{} cannot read a voltage", pin_name));
}

std::vector<Pin> Board::pins() const {
  std::vector<Pin> all;
  for (const std::string_view list : {digital_pins, chip->pins}) {
    for (std::size_t i = 0; const auto own = pin_at(list, i); ++i) {
      if (std::ranges::count(all, *own) == 0) all.push_back(*own);
    }
  }
  return all;
}

std::array<Pin, 2> Board::i2c_pins() const {
  return {*pin_at(chip->bus_pins, 0), *pin_at(chip->bus_pins, 1)};
}

std::array<Pin, 2> Board::serial_pins(int port) const {
  const std::size_t first = 2 + 2 * static_cast<std::size_t>(port - chip->serial_ports_from);
  return {*pin_at(chip->bus_pins, first), *pin_at(chip->bus_pins, first + 1)};
}

std::optional<Pin> Board::pin_of_channel(int channel) const {
  return pin_at(chip->adc_pins, static_cast<std::size_t>(channel));
}

bool Board::has_pwm(Pin own) const { return place_in(chip->pwm_pins, own).has_value(); }

std::optional<int> Board::number_of(Pin own) const { return place_in(digital_pins, own); }

std::string Board::name_of(Pin own) const {
  const auto number = number_of(own);
  if (!number) return fmt::format("P{}{}", own.port, own.bit);
  const auto channel = place_in(chip->adc_pins, own);
  return channel && *number > 13 ? name_of_channel(*channel) : fmt::format("D{}", *number);
}

std::string Board::name_of_channel(int channel) const {
  const std::size_t number = analog_channels.find(fmt::format("{:x}", channel));
  return number == std::string_view::npos ? fmt::format("ADC{}", channel)
                                          : fmt::format("A{}", number);
}

std::span<const Board> boards() { return all_boards; }

const Board& board_named(std::string_view name) {
  std::vector<std::string_view> known;
  for (const Board& board : all_boards) {
    if (board.name == name) return board;
    known.push_back(board.name);
  }
  throw InputError(unknown_name("board", name, known));
}

}  // namespace trundle
