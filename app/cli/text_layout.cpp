#include "app/cli/text_layout.h"

#include <algorithm>

namespace trundle::cli {
namespace {

std::size_t letters_in(const std::string& text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xc0U) != 0x80; }));
}

}  // namespace

std::string paragraph(const std::string& text) { return text.empty() ? "" : '\n' + text + '\n'; }

std::string aligned(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], letters_in(row[i]));
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += "  " + row[i];
      if (i + 1 < row.size()) text.append(widths[i] - letters_in(row[i]), ' ');
    }
    text += '\n';
  }
  return text;
}

}  // namespace trundle::cli
