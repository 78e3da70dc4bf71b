#include "core/files/difference.h"

#include <dtl/dtl.hpp>
#include <fmt/format.h>

#include <sstream>
#include <vector>

namespace trundle {
namespace {

std::vector<std::string> lines_to_compare(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  if (!text.empty() && !text.ends_with('\n')) lines.back() += "\n\\ No newline at end of file";
  return lines;
}

}  // namespace

std::string difference(std::string_view file_name, const std::string& before,
                       const std::string& after) {
  if (before == after) return {};
  dtl::Diff<std::string> changes(lines_to_compare(before), lines_to_compare(after));
  changes.compose();
  changes.composeUnifiedHunks();
  std::ostringstream hunks;
  changes.printUnifiedFormat(hunks);
  return fmt::format("--- {0}\n+++ {0}\n{1}", file_name, hunks.str());
}

}  // namespace trundle
