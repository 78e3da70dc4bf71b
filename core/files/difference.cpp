#include "core/files/difference.h"

#include <fmt/format.h>
#include <git2.h>

#include <stdexcept>

namespace trundle {
namespace {

/// Without the heading that Git adds, which guesses at a function's name.
int append_hunk(const git_diff_delta* /*file*/, const git_diff_hunk* hunk, void* text) {
  *static_cast<std::string*>(text) += fmt::format(
      "@@ -{},{} +{},{} @@\n", hunk->old_start, hunk->old_lines, hunk->new_start, hunk->new_lines);
  return 0;
}

int append_line(const git_diff_delta* /*file*/, const git_diff_hunk* /*hunk*/,
                const git_diff_line* line, void* text) {
  auto& all = *static_cast<std::string*>(text);
  // The other origins are remarks on a missing last newline.
  if (std::string_view(" +-").find(line->origin) != std::string_view::npos) all += line->origin;
  all.append(line->content, line->content_len);
  return 0;
}

}  // namespace

std::string difference(std::string_view file_name, const std::string& before,
                       const std::string& after) {
  if (before == after) return {};
  [[maybe_unused]] static const int started = git_libgit2_init();
  git_diff_options options;
  git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
  options.flags = GIT_DIFF_FORCE_TEXT;
  // Without a tab after it, `patch` ends a name at its first space.
  const char* end = file_name.find(' ') == std::string_view::npos ? "" : "\t";
  std::string text = fmt::format("--- {0}{1}\n+++ {0}{1}\n", file_name, end);
  if (git_diff_buffers(before.data(), before.size(), nullptr, after.data(), after.size(), nullptr,
                       &options, nullptr, nullptr, append_hunk, append_line, &text) != 0)
    throw std::runtime_error(fmt::format("the changes to {} cannot be listed", file_name));
  return text;
}

}  // namespace trundle
