#include "core/run/firmware/emulator.h"

#include "core/run/firmware/packing.h"

namespace trundle {
namespace {

std::filesystem::path firmware_host() { return host_program("trundle-firmware-host"); }

void send_message(ChildProcess& host, const auto& message) {
  const std::string bytes = emulation::packed(message);
  host.send(bytes.data(), bytes.size());
}

/// Empty if it came, or else what the host did.
template <class Message>
std::string receive_message(ChildProcess& host, Message& message, double seconds) {
  constexpr emulation::Length longest = 64U << 20U;
  emulation::Length length = 0;
  if (std::string fault = host.receive(&length, sizeof length, seconds); !fault.empty())
    return fault;
  if (length > longest) return "gave no proper answer";
  std::string bytes(length, '\0');
  std::string fault = host.receive(bytes.data(), bytes.size(), seconds);
  if (fault.empty()) message = emulation::unpacked<Message>(std::move(bytes));
  return fault;
}

}  // namespace

emulation::FileReading read_in_host(std::vector<std::string> arguments) {
  constexpr double longest_compile = 180;  // s
  emulation::FileReading reading;
  if (!exists(firmware_host())) {
    reading.fault =
        "cannot be run: this copy of Trundle has no emulator, which is built only where simavr is "
        "installed; see docs/how-to/installing.md";
    return reading;
  }
  ChildProcess host(firmware_host(), std::move(arguments));
  if (const std::string fault = receive_message(host, reading, longest_compile); !fault.empty())
    reading.fault = "cannot be read: its reader " + fault;
  return reading;
}

Emulator::Emulator(const emulation::Setup& setup) : host_(firmware_host(), {}) {
  send_message(host_, setup);
}

emulation::Reply Emulator::step(const emulation::Request& request) {
  constexpr double longest_step = 20;  // s
  emulation::Reply reply;
  if (is_alive()) {
    send_message(host_, request);
    fault_ = receive_message(host_, reply, longest_step);
  }
  if (!is_alive()) reply.crash = "stopped the emulator, which " + fault_ + ",";
  return reply;
}

void Emulator::branch(std::uint64_t seed) {
  send_message(host_, emulation::Request{emulation::Request::Kind::branch, seed});
}

void Emulator::rewind() {
  send_message(host_, emulation::Request{emulation::Request::Kind::rewind});
}

std::string setup_key(const emulation::Setup& setup) {
  emulation::Setup bare = setup;
  bare.image = {};
  return emulation::packed(bare);
}

}  // namespace trundle
