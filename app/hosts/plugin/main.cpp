#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <span>
#include <string>
#include <thread>
#include <vector>

#include "core/run/plugin/child_process.h"
#include "core/run/plugin/protocol.h"
#include "library.h"

namespace {

constexpr int channel = trundle::ChildProcess::channel;

/// Ends this process and all that the controller has started. Trundle does so, unless it is killed.
void end_own_group() {
  if (getpgrp() == getpid()) kill(0, SIGKILL);
}

/// Even if the controller hangs.
void end_with_trundle() {
  pollfd hang_up{channel, 0, 0};  // a hang-up is reported without being asked for
  while (poll(&hang_up, 1, -1) < 0 && errno == EINTR) {
  }
  if ((hang_up.revents & POLLHUP) != 0) end_own_group();
}

void send_text(const std::string& text) {
  const auto length = static_cast<trundle::TextLength>(text.size());
  send(channel, &length, sizeof length, MSG_NOSIGNAL);
  send(channel, text.data(), text.size(), MSG_NOSIGNAL);
}

bool receive_all(std::span<double> numbers) {
  auto bytes = std::as_writable_bytes(numbers);
  while (!bytes.empty()) {
    const auto got = recv(channel, bytes.data(), bytes.size(), 0);
    if (got > 0) {
      bytes = bytes.subspan(static_cast<std::size_t>(got));
    } else if (got == 0 || errno != EINTR) {
      return false;
    }
  }
  return true;
}

void serve(trundle::Library& library) {
  std::vector<double> given(1 + library.given_count());
  std::vector<double> answer(1 + library.answer_count());
  while (receive_all(given)) {
    library.update(std::span(given).subspan(1), std::span(answer).subspan(1));
    send(channel, answer.data(), std::span(answer).size_bytes(), MSG_NOSIGNAL);
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  // A child that kept the channel open would make a crash look like a hang.
  fcntl(channel, F_SETFD, FD_CLOEXEC);
  pthread_atfork(nullptr, nullptr, [] { close(channel); });
  std::thread(end_with_trundle).detach();
  trundle::Library library(argv[1]);
  if (!library.fault().empty()) {
    send_text("fault\t" + library.fault());
    return 1;
  }
  send_text(library.declarations());
  serve(library);
  end_own_group();
  return 0;
}
