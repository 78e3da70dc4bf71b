#include "core/files/difference.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <sstream>
#include <vector>

namespace trundle {
namespace {

using ComparedLines = std::span<const std::string>;

/// Unchanged lines that are shown on each side of a change.
constexpr std::size_t context_lines = 3;

std::vector<std::string> lines_to_compare(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  if (!text.empty() && !text.ends_with('\n')) lines.back() += "\n\\ No newline at end of file";
  return lines;
}

/// A mark for each line: ' ' if kept, '-' if removed and '+' if added. The lines kept are the
/// longest common subsequence, unless its table would take over 32 MB: then none are.
std::string marks_of_fewest_changes(ComparedLines before, ComparedLines after) {
  constexpr std::size_t most_cells = 16'000'000;
  const std::size_t width = after.size() + 1;
  const std::size_t cells = (before.size() + 1) * width;
  if (cells > most_cells) return std::string(before.size(), '-') + std::string(after.size(), '+');

  std::vector<std::uint16_t> table(cells);
  // How many lines can be kept from before[i] and after[j] onwards.
  const auto kept = [&](std::size_t i, std::size_t j) -> auto& { return table[i * width + j]; };
  for (std::size_t i = before.size(); i-- > 0;) {
    for (std::size_t j = after.size(); j-- > 0;) {
      kept(i, j) = before[i] == after[j] ? static_cast<std::uint16_t>(kept(i + 1, j + 1) + 1)
                                         : std::max(kept(i + 1, j), kept(i, j + 1));
    }
  }
  std::string marks;
  std::size_t i = 0;
  std::size_t j = 0;
  while (i < before.size() && j < after.size()) {
    char mark = ' ';
    if (before[i] != after[j]) mark = kept(i + 1, j) >= kept(i, j + 1) ? '-' : '+';
    marks += mark;
    if (mark != '+') ++i;
    if (mark != '-') ++j;
  }
  return marks + std::string(before.size() - i, '-') + std::string(after.size() - j, '+');
}

std::string marks_between(ComparedLines before, ComparedLines after) {
  const std::size_t shorter = std::min(before.size(), after.size());
  std::size_t head = 0;
  while (head < shorter && before[head] == after[head]) ++head;
  std::size_t tail = 0;
  while (head + tail < shorter &&
         before[before.size() - 1 - tail] == after[after.size() - 1 - tail])
    ++tail;
  const auto middle = [&](ComparedLines all) {
    return all.subspan(head, all.size() - head - tail);
  };
  return std::string(head, ' ') + marks_of_fewest_changes(middle(before), middle(after)) +
         std::string(tail, ' ');
}

/// An empty range is named by the line before it.
std::string hunk_range(std::size_t start, std::size_t end) {
  return fmt::format("{},{}", end > start ? start + 1 : start, end - start);
}

}  // namespace

std::string difference(std::string_view file_name, const std::string& before,
                       const std::string& after) {
  if (before == after) return {};
  const auto old_lines = lines_to_compare(before);
  const auto new_lines = lines_to_compare(after);
  const std::string marks = marks_between(old_lines, new_lines);
  const std::string gap(2 * context_lines + 1, ' ');  // the shortest that parts two hunks

  std::string text = fmt::format("--- {0}\n+++ {0}\n", file_name);
  std::size_t at = 0;
  std::size_t i = 0;
  std::size_t j = 0;
  for (std::size_t change = 0; (change = marks.find_first_not_of(' ', at)) != std::string::npos;) {
    for (; at + context_lines < change; ++at, ++i) ++j;
    const std::size_t last_change = marks.find_last_not_of(' ', marks.find(gap, change));
    const std::size_t end = std::min(marks.size(), last_change + 1 + context_lines);
    const std::size_t old_start = i;
    const std::size_t new_start = j;
    std::string hunk;
    for (; at < end; ++at) {
      hunk += fmt::format("{}{}\n", marks[at], marks[at] == '+' ? new_lines[j] : old_lines[i]);
      if (marks[at] != '+') ++i;
      if (marks[at] != '-') ++j;
    }
    text +=
        fmt::format("@@ -{} +{} @@\n{}", hunk_range(old_start, i), hunk_range(new_start, j), hunk);
  }
  return text;
}

}  // namespace trundle
