#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/files/platform.h"

namespace trundle {

// The only calls to the operating system that plug-ins need.

/// One of the programs that run users' code: beside this one in a build, in libexec once installed.
std::filesystem::path host_program(std::string_view name);

/// Runs a host, and talks to it. Whatever the host starts ends with it.
class ChildProcess {
 public:
  /// The host's end of the conversation.
  static constexpr int channel = 3;

  /// A bare name is sought on the PATH. Throws std::runtime_error if the host cannot be started.
  ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  void send(const void* bytes, std::size_t size) const;
  /// Empty if it answered in time. Otherwise it has been ended, and this says what it did.
  std::string receive(void* bytes, std::size_t size, double seconds);

 private:
  int end();

  int socket_ = -1;
  int id_ = 0;
};

}  // namespace trundle
