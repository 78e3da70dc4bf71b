#include "app/cli/system.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <mutex>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace trundle::cli {
namespace {

std::atomic<bool> interrupted = false;

extern "C" void note_signal(int number) {
  interrupted = true;
  std::signal(number, SIG_DFL);  // a second one ends the program at once
}

}  // namespace

bool errors_go_to_a_terminal() {
#ifdef _WIN32
  return _isatty(2) != 0;
#else
  return isatty(STDERR_FILENO) != 0;
#endif
}

Interruption::Interruption()
    // A signal handler may not request a stop itself, so a thread watches its flag.
    : watcher_([this](const std::stop_token& closing) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any pause;
        while (!closing.stop_requested() && !interrupted) {
          pause.wait_for(lock, closing, std::chrono::milliseconds(50), [] { return false; });
        }
        source_.request_stop();
      }) {
  std::signal(SIGINT, note_signal);
  std::signal(SIGTERM, note_signal);
}

}  // namespace trundle::cli
