#pragma once

#include "core/run/firmware/protocol.h"
#include "core/run/plugin/child_process.h"

namespace trundle {

/// Has the host read a file, or compile a sketch, as its `read_image` describes.
emulation::FileReading read_in_host(std::vector<std::string> arguments);

/// One firmware host, and the conversation with it.
class Emulator {
 public:
  explicit Emulator(const emulation::Setup& setup);

  /// Once the host has gone, the reply tells of a crash.
  emulation::Reply step(const emulation::Request& request);
  /// Goes on in a copy, with other noise, until `rewind`.
  void branch(std::uint64_t seed);
  void rewind();
  bool is_alive() const { return fault_.empty(); }

 private:
  ChildProcess host_;
  std::string fault_;
};

/// The same for any two setups that the host would take alike, images apart.
std::string setup_key(const emulation::Setup& setup);

}  // namespace trundle
