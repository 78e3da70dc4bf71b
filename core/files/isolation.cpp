#include "core/files/isolation.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <system_error>

#include "core/files/platform.h"

#if __has_include(<unistd.h>)
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace trundle {

#if __has_include(<unistd.h>)

namespace {

void lower_limit(decltype(RLIMIT_AS) resource, rlim_t most) {
  const rlimit limit{most, most};
  setrlimit(resource, &limit);  // it fails only if the limit is lower already
}

void send_whole(int pipe, std::string_view bytes) {
  while (!bytes.empty()) {
    const auto sent = write(pipe, bytes.data(), bytes.size());
    if (sent < 0 && errno != EINTR) _exit(1);
    if (sent > 0) bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
}

/// Sends the answer and then its length, which shows that it is whole.
[[noreturn]] void work_as_copy(const std::function<std::string()>& work, Allowance allowance,
                               int pipe) {
  for (const int each : {SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGALRM, SIGINT, SIGTERM})
    std::signal(each, SIG_DFL);
  if (pipe != STDERR_FILENO) close(STDERR_FILENO);  // a failed assertion would be printed
  lower_limit(RLIMIT_CORE, 0);
  lower_limit(RLIMIT_CPU, allowance.seconds);
  if (const std::size_t mapped = mapped_bytes()) lower_limit(RLIMIT_AS, mapped + allowance.bytes);
  alarm(10 * allowance.seconds);  // a wait uses no processor
  try {
    const std::string answer = work();
    const std::uint64_t length = answer.size();
    send_whole(pipe, answer);
    send_whole(pipe, {reinterpret_cast<const char*>(&length), sizeof length});
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

std::string receive_whole(int pipe) {
  std::string bytes;
  std::array<char, 65536> block{};
  while (true) {
    const auto got = read(pipe, block.data(), block.size());
    if (got == 0 || (got < 0 && errno != EINTR)) return bytes;
    if (got > 0) bytes.append(block.data(), static_cast<std::size_t>(got));
  }
}

}  // namespace

std::optional<std::string> run_isolated(const std::function<std::string()>& work,
                                        Allowance allowance) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot open a pipe");
  const pid_t copy = fork();
  const int fault = errno;
  if (copy == 0) {
    close(ends[0]);
    work_as_copy(work, allowance, ends[1]);
  }
  close(ends[1]);
  std::string answer = receive_whole(ends[0]);
  close(ends[0]);
  if (copy < 0) throw std::system_error(fault, std::generic_category(), "cannot start a process");
  while (waitpid(copy, nullptr, 0) < 0 && errno == EINTR) {
  }

  std::uint64_t length = 0;
  if (answer.size() < sizeof length) return std::nullopt;
  std::memcpy(&length, &answer[answer.size() - sizeof length], sizeof length);
  if (length != answer.size() - sizeof length) return std::nullopt;
  answer.resize(length);
  return answer;
}

#else

std::optional<std::string> run_isolated(const std::function<std::string()>& work,
                                        Allowance /*allowance*/) {
  try {
    return work();
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

#endif

}  // namespace trundle
