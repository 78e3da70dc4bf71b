#include "core/run/plugin/child_process.h"

#include <fmt/format.h>

#include <array>
#include <cstring>
#include <stdexcept>
#include <utility>

#if __has_include(<spawn.h>)
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

// POSIX promises it, but in no header.
extern char** environ;  // NOLINT(readability-redundant-declaration)
#endif

namespace trundle {

std::filesystem::path host_program(std::string_view name) {
  const auto folder = program_folder();
  const auto beside = folder / name;
  return exists(beside) ? beside : folder.parent_path() / "libexec/trundle" / beside.filename();
}

#if __has_include(<spawn.h>)

ChildProcess::ChildProcess(const std::filesystem::path& program,
                           std::vector<std::string> arguments) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::runtime_error("no socket is left for a plug-in");
  std::string host = program.string();
  std::vector<char*> words{host.data()};
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], channel);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO,
                                   STDOUT_FILENO);  // what it prints is no result
  // In a group of its own, it can be ended with all that it starts. Nor does Ctrl+C reach it, which
  // would pass for a crash.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int failure =
      posix_spawnp(&id_, host.c_str(), &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  socket_ = ends[0];
  if (failure == 0) return;
  close(socket_);
  throw std::runtime_error(fmt::format("cannot start {}: {}", host, std::strerror(failure)));
}

ChildProcess::~ChildProcess() {
  end();
  close(socket_);
}

int ChildProcess::end() {
  int status = 0;
  if (id_ == 0) return status;
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);  // in case it has left its group
  waitpid(std::exchange(id_, 0), &status, 0);
  return status;
}

void ChildProcess::send(const void* bytes, std::size_t size) const {
  ::send(socket_, bytes, size, MSG_NOSIGNAL);
}

std::string ChildProcess::receive(void* bytes, std::size_t size, double seconds) {
  for (std::size_t got = 0; got < size;) {
    pollfd waiting{socket_, POLLIN, 0};
    const int ready = poll(&waiting, 1, static_cast<int>(1000 * seconds));
    if (ready < 0 && errno == EINTR) continue;
    const auto more = ready > 0 ? recv(socket_, static_cast<char*>(bytes) + got, size - got, 0) : 0;
    if (more > 0) {
      got += static_cast<std::size_t>(more);
      continue;
    }
    const int status = end();
    if (ready == 0) return fmt::format("hung for {:g} s", seconds);
    return WIFSIGNALED(status) ? fmt::format("crashed ({})", strsignal(WTERMSIG(status)))
                               : fmt::format("exited with status {}", WEXITSTATUS(status));
  }
  return {};
}

#else

ChildProcess::ChildProcess(const std::filesystem::path&, std::vector<std::string>) {
  throw std::runtime_error("plug-ins need a POSIX system, such as Linux");
}
ChildProcess::~ChildProcess() = default;
void ChildProcess::send(const void*, std::size_t) const {}
std::string ChildProcess::receive(void*, std::size_t, double) { return {}; }

#endif

}  // namespace trundle
