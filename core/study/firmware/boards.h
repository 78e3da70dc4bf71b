#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace trundle {

/// A pin of the chip, such as port B, bit 5.
struct Pin {
  char port = 0;
  int bit = 0;

  bool operator==(const Pin&) const = default;
};

/// Its place in a list such as "B0 B1", where "--" is a gap.
std::optional<int> place_in(std::string_view pins, Pin pin);

/// A microcontroller that can be emulated.
struct Chip {
  std::string_view name;  ///< as the compiler spells it
  std::size_t flash_bytes = 0;
  int serial_ports_from = 0, serial_ports_to = 0;  ///< the numbers of its first and last UART
  std::string_view pins;                           ///< all that it has, such as "B0 B1"
  std::string_view pwm_pins;                       ///< those whose timers are emulated
  std::string_view bus_pins;                       ///< SDA and SCL, and then each UART's RX and TX
  std::string_view adc_pins;  ///< by channel; "--" where a channel has no port pin
};

struct Board {
  std::string_view name;
  const Chip* chip = nullptr;
  double clock = 0;                  ///< Hz
  std::string_view tools_name;       ///< for the Arduino tools; empty if they do not come with it
  std::string_view digital_pins;     ///< D0, D1 and so on
  std::string_view analog_channels;  ///< of A0, A1 and so on, each a hexadecimal digit

  /// Takes "D5", "A2" or "PD5", in any letter case. Throws InputError.
  Pin pin(std::string_view pin_name) const;
  /// The same for a pin that the ADC reads, which need not belong to a port.
  int adc_channel(std::string_view pin_name) const;
  /// Those with numbers, in order, and then the rest.
  std::vector<Pin> pins() const;
  std::array<Pin, 2> i2c_pins() const;
  std::array<Pin, 2> serial_pins(int port) const;
  /// Nothing if the channel has no port pin.
  std::optional<Pin> pin_of_channel(int channel) const;
  bool has_pwm(Pin own) const;
  /// Its number in a sketch, if it has one.
  std::optional<int> number_of(Pin own) const;
  /// "D5", or "PD5" if it has no number.
  std::string name_of(Pin own) const;
  std::string name_of_channel(int channel) const;
};

std::span<const Board> boards();
/// Throws InputError, naming the nearest.
const Board& board_named(std::string_view name);

}  // namespace trundle
