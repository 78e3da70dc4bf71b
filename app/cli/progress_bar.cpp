#include "app/cli/progress_bar.h"

#include <fmt/format.h>

#include "core/study/units.h"

namespace trundle::cli {

void ProgressBar::show(const Progress& progress) {
  using namespace std::chrono_literals;
  constexpr std::size_t cells = 30;
  if (progress.done == progress.total) return clear();
  const auto now = std::chrono::steady_clock::now();
  if (now - shown_ < (console_->is_terminal ? 100ms : 5000ms)) return;
  shown_ = now;
  const std::string line = fmt::format(
      "[{:-<{}}] {} of {} runs{}", std::string(cells * progress.done / progress.total, '#'), cells,
      progress.done, progress.total,
      progress.seconds_left ? ", " + format_duration(*progress.seconds_left) + " left" : "");
  if (console_->is_terminal) {
    width_ = std::max(width_, line.size());
    console_->errors << fmt::format("\r{:{}}", line, width_) << std::flush;
  } else {
    console_->errors << line << '\n';
  }
}

void ProgressBar::clear() {
  if (width_ > 0) console_->errors << '\r' << std::string(width_, ' ') << '\r' << std::flush;
  width_ = 0;
}

}  // namespace trundle::cli
