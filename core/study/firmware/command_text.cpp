#include "core/study/firmware/command_text.h"

#include <fmt/format.h>

#include <cctype>
#include <cmath>

#include "core/study/input_error.h"

namespace trundle {
namespace {

Formula final_value_of(std::string_view text) {
  try {
    return {fmt::format("final({})", text), command_names};
  } catch (const InputError& error) {
    // Its count of characters takes in what was put before the text.
    const std::string& cause = error.cause();
    throw InputError(fmt::format(
        R"(in "{}", {})", text,
        cause.starts_with("at character") ? cause.substr(cause.find(", ") + 2) : cause));
  }
}

}  // namespace

CommandFormula::CommandFormula(std::string_view text) : formula_(final_value_of(text)) {}

double CommandFormula::value(const CommandValues& command) {
  Formula::Progress progress;
  formula_.see(progress, command);
  return formula_.value(progress);
}

CommandText::CommandText(std::string_view text) {
  for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
    const std::size_t close = text.find('}', open);
    if (close == std::string_view::npos) throw InputError("a { is never closed");
    std::string_view formula = text.substr(open + 1, close - open - 1);
    int decimals = 3;
    if (const std::size_t colon = formula.rfind(":."); colon != std::string_view::npos) {
      const std::string_view form = formula.substr(colon + 2);
      if (form.size() != 2 || std::isdigit(static_cast<unsigned char>(form[0])) == 0 ||
          form[1] != 'f')
        throw InputError("give the number of decimals as in {speed:.2f}");
      decimals = form[0] - '0';
      formula = formula.substr(0, colon);
    }
    pieces_.push_back({std::string(text.substr(0, open)), CommandFormula(formula), decimals});
    text.remove_prefix(close + 1);
  }
  end_ = text;
}

std::string CommandText::filled(const CommandValues& command) {
  std::string text;
  for (auto& [before, formula, decimals] : pieces_) {
    const double scale = std::pow(10, decimals);
    // Adding zero turns −0 into 0.
    text += fmt::format("{}{:.{}f}", before,
                        std::round(formula.value(command) * scale) / scale + 0.0, decimals);
  }
  return text + end_;
}

}  // namespace trundle
