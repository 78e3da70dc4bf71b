#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <optional>
#include <span>

#include "app/hosts/firmware/circuit.h"
#include "app/hosts/firmware/files/reading.h"
#include "core/run/firmware/packing.h"
#include "core/run/plugin/child_process.h"

namespace trundle::emulation {
namespace {

constexpr int channel = ChildProcess::channel;

void tell(const auto& message) {
  const std::string bytes = packed(message);
  send(channel, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

/// Nothing once Trundle has gone.
template <class Message>
std::optional<Message> listen() {
  Length length = 0;
  if (recv(channel, &length, sizeof length, MSG_WAITALL) != sizeof length) return std::nullopt;
  std::string bytes(length, '\0');
  if (recv(channel, bytes.data(), length, MSG_WAITALL) != length) return std::nullopt;
  return unpacked<Message>(std::move(bytes));
}

/// A branch is a copy of this process, so the original keeps the firmware just as it started up.
int serve(const Setup& setup) {
  Circuit circuit(setup);
  while (const auto request = listen<Request>()) {
    if (request->kind == Request::Kind::rewind) break;
    if (request->kind == Request::Kind::step) {
      tell(circuit.step(*request));
    } else if (const pid_t copy = fork(); copy == 0) {
      circuit.reseed(request->seed);
    } else if (int status = 1; copy < 0 || waitpid(copy, &status, 0) < 0 || status != 0) {
      return 1;
    }
  }
  return 0;
}

int run(std::span<char*> arguments) {
  if (arguments.empty()) {
    const auto setup = listen<Setup>();
    return setup ? serve(*setup) : 2;
  }
  FileReading reading;
  try {
    reading.image = read_image({arguments.begin(), arguments.end()});
  } catch (const std::exception& error) {
    reading.fault = error.what();
  }
  tell(reading);
  return 0;
}

}  // namespace
}  // namespace trundle::emulation

int main(int argc, char** argv) {
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  try {
    return trundle::emulation::run(std::span(argv, static_cast<std::size_t>(argc)).subspan(1));
  } catch (const std::exception&) {
    return 1;
  }
}
