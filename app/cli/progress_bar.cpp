#include "app/cli/progress_bar.h"

#include <fmt/format.h>

#include "core/study/units.h"

namespace trundle::cli {

void ProgressBar::show(const Progress& progress) {
  if (progress.done == progress.total) return clear();
  draw(static_cast<double>(progress.done) / static_cast<double>(progress.total),
       fmt::format(
           "{} of {} runs{}", progress.done, progress.total,
           progress.seconds_left ? ", " + format_duration(*progress.seconds_left) + " left" : ""));
}

void ProgressBar::show(const Stage& stage) {
  draw(stage.share_done, fmt::format("{}; {} runs so far", stage.doing, stage.runs));
}

void ProgressBar::draw(double share_done, const std::string& words) {
  using namespace std::chrono_literals;
  constexpr std::size_t cells = 30;
  const auto now = std::chrono::steady_clock::now();
  if (now - shown_ < (console_->is_terminal ? 100ms : 5000ms)) return;
  shown_ = now;
  const std::string line = fmt::format(
      "[{:-<{}}] {}", std::string(static_cast<std::size_t>(cells * share_done), '#'), cells, words);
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
