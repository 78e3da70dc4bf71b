#include "app/hosts/firmware/chip/serial_ports.h"

#include <algorithm>

namespace trundle::emulation {

SerialPorts::SerialPorts(Microcontroller& chip, const Setup& setup)
    : chip_(chip), monitor_(setup.wiring.serial_port), replies_(setup.wiring.stubs.replies) {
  for (avr_uart_t* uart : chip.modules<avr_uart_t>("uart")) attach_uart(*uart);
  if (chip.is("atmega32u4")) attach_usb(setup.image);
}

void SerialPorts::attach_uart(avr_uart_t& uart) {
  const int number = uart.name - '0';
  ports_[number].uart = &uart;
  uart.flags = 0;  // or it would print, and wait in real time
  chip_.on_signal(uart.io.irq[UART_IRQ_OUTPUT],
                  [this, number](std::uint32_t byte) { hear(number, static_cast<char>(byte)); });
  // simavr counts a parity bit, and misses a change of speed that comes after the divisor.
  const auto set_rate = [&avr = chip_.avr(), &uart] {
    const Cycles divisor =
        avr_regbit_get(&avr, uart.ubrrl) + 256U * avr_regbit_get(&avr, uart.ubrrh);
    uart.cycles_per_byte = 10 * (divisor + 1) * (avr_regbit_get(&avr, uart.u2x) == 0 ? 16 : 8);
  };
  chip_.after_write(uart.ubrrl.reg, set_rate);
  chip_.after_write(uart.u2x.reg, set_rate);
}

/// There is no USB host here. So Arduino's core is told, through its variables, that one has opened
/// the port, and its two endpoints are played at their registers.
void SerialPorts::attach_usb(const Image& image) {
  constexpr Address flags = 0xe8;
  constexpr Address endpoint = 0xe9;
  constexpr Address data = 0xf1;
  constexpr Address count = 0xf2;
  constexpr std::uint8_t receiving = 2;
  constexpr std::uint8_t sending = 3;
  constexpr std::size_t bank = 64;  // bytes
  const auto configured = std::ranges::find(image.variables, "_usbConfiguration", &Variable::name);
  const auto line = std::ranges::find(image.variables, "_usbLineInfo", &Variable::name);
  if (configured == image.variables.end() || line == image.variables.end()) return;
  constexpr std::uint32_t line_state = 7;
  constexpr std::uint32_t is_open = 3;  // DTR and RTS
  usb_state_ = {{configured->address, 1, 1}, {line->address + line_state, 1, is_open}};
  std::deque<char>& waiting = ports_[usb_serial_port].waiting;
  for (const Address address : {flags, endpoint})
    chip_.around_write(address, [this, address](std::uint8_t value, const auto& /*next*/) {
      chip_.memory(address) = value;
    });
  chip_.around_write(data, [this](std::uint8_t value, const auto& /*next*/) {
    if (chip_.memory(endpoint) == sending) hear(usb_serial_port, static_cast<char>(value));
  });
  chip_.on_read(flags, [] { return std::uint8_t{0xa1}; });  // ready
  chip_.on_read(count, [this, &waiting, bank] {
    return static_cast<std::uint8_t>(
        chip_.memory(endpoint) == receiving ? std::min(waiting.size(), bank) : 0);
  });
  chip_.on_read(data, [&waiting] {
    if (waiting.empty()) return std::uint8_t{0};
    const auto byte = static_cast<std::uint8_t>(waiting.front());
    waiting.pop_front();
    return byte;
  });
}

void SerialPorts::hear(int number, char byte) {
  constexpr std::size_t remembered = 256;
  if (number == monitor_ || number == usb_serial_port) chip_.reply.printed += byte;
  Port& port = ports_[number];
  port.heard += byte;
  if (port.heard.size() > 2 * remembered) port.heard.erase(0, remembered);
  for (const auto& [listening_port, hears, says] : replies_) {
    if (listening_port == number && port.heard.ends_with(hears))
      port.waiting.insert(port.waiting.end(), says.begin(), says.end());
  }
}

void SerialPorts::receive(std::string_view typed) {
  constexpr std::size_t most_waiting = 4096;
  for (const MemoryWrite& each : usb_state_) chip_.write(each);
  std::deque<char>& monitor = ports_[monitor_].waiting;
  if (monitor.size() < most_waiting) monitor.insert(monitor.end(), typed.begin(), typed.end());
  for (auto& [number, port] : ports_) {
    if (port.uart == nullptr) continue;
    if (!port.waiting.empty() && avr_regbit_get(&chip_.avr(), port.uart->rxen) == 0)
      chip_.notice({Notice::Kind::closed_port, number});
    // simavr lets its own small queue out at the port's speed.
    const uart_fifo_t& queue = port.uart->input;
    const auto queued = [&] { return (queue.write - queue.read) & (uart_fifo_fifo_size - 1); };
    for (; !port.waiting.empty() && queued() < uart_fifo_fifo_size / 2; port.waiting.pop_front())
      avr_raise_irq(port.uart->io.irq + UART_IRQ_INPUT, static_cast<std::uint8_t>(port.waiting[0]));
  }
}

void attach_spi_stub(Microcontroller& chip, std::uint8_t reply) {
  avr_t& avr = chip.avr();
  avr_spi_t& spi = *chip.modules<avr_spi_t>("spi").at(0);
  auto& done = chip.alarm([&avr, &spi] { avr_raise_interrupt(&avr, &spi.spi); });
  chip.around_write(spi.r_spdr, [&](std::uint8_t /*value*/, const auto& /*next*/) {
    constexpr std::array<Cycles, 4> bit_lengths{4, 16, 64, 128};
    avr_regbit_clear(&avr, spi.spi.raised);
    chip.notice({Notice::Kind::used_spi});
    done.set(chip.now() +
             (8 * bit_lengths.at(chip.memory(spi.r_spcr) % 4U) >> chip.memory(spi.r_spsr) % 2U));
  });
  chip.on_read(spi.r_spdr, [&avr, &spi, reply] {
    avr_regbit_clear(&avr, spi.spi.raised);
    return reply;
  });
}

}  // namespace trundle::emulation
