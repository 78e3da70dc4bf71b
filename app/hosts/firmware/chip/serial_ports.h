#pragma once

#include <map>

#include "app/hosts/firmware/chip/microcontroller.h"

namespace trundle::emulation {

/// The UARTs and any USB serial port, with the monitor and the stubs that are on them.
class SerialPorts {
 public:
  SerialPorts(Microcontroller& chip, const Setup& setup);

  /// Once in each step, with what has been typed into the monitor.
  void receive(std::string_view typed);

 private:
  struct Port {
    avr_uart_t* uart = nullptr;
    std::string heard;  ///< lately
    std::deque<char> waiting;
  };

  void attach_uart(avr_uart_t& uart);
  void attach_usb(const Image& image);
  void hear(int number, char byte);

  Microcontroller& chip_;
  int monitor_;
  std::vector<Stubs::Reply> replies_;
  std::map<int, Port> ports_;
  std::vector<MemoryWrite> usb_state_;
};

/// Answers every byte on the SPI bus with `reply`, in the time that the bus's clock gives it.
void attach_spi_stub(Microcontroller& chip, std::uint8_t reply);

}  // namespace trundle::emulation
