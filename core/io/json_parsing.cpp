#include "core/io/json_parsing.h"

#include <fmt/format.h>

#include "core/io/files.h"
#include "core/io/result_folder.h"
#include "core/study/input_error.h"

namespace trundle {

namespace {

/// The parser takes some 80 bytes for each bracket.
void require_modest_json(std::string_view text) {
  constexpr int deepest = 32;
  constexpr int most_lists = 2'000'000;
  int depth = 0;
  int lists = 0;
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '\\') ++i;
    if (letter == '"') is_quoted = !is_quoted;
    if (is_quoted) continue;
    if (letter == ']' || letter == '}') --depth;
    if (letter != '[' && letter != '{') continue;
    if (++depth > deepest) throw InputError("is nested too deeply");
    if (++lists > most_lists)
      throw InputError(fmt::format("has more than the limit of {} lists", most_lists));
  }
}

}  // namespace

nlohmann::json parse_json(std::string_view text) {
  require_modest_json(text);
  return nlohmann::json::parse(text, nullptr, true, true);
}

nlohmann::ordered_json read_summary(const std::filesystem::path& folder) {
  constexpr std::size_t largest = std::size_t{16} << 20U;
  const std::string text = read_text(folder / summary_file, largest);
  try {
    require_modest_json(text);
  } catch (const InputError& error) {
    throw error.within(path_text(folder / summary_file));
  }
  return nlohmann::ordered_json::parse(text);
}

}  // namespace trundle
