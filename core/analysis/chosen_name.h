#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "core/analysis/options.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {

/// What an option names, for an enumeration in the order of `names`; nothing if it was not given.
/// Throws InputError, naming the nearest, for any other name.
template <class Enumeration>
std::optional<Enumeration> chosen_name(const Arguments& arguments, const Option& option,
                                       std::span<const std::string_view> names) {
  if (!arguments.has(option)) return std::nullopt;
  const std::string name = lower_case(arguments.text(option));
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    throw InputError(unknown_name(lower_case(option.label), name, names), std::string(option.name));
  return static_cast<Enumeration>(found - names.begin());
}

}  // namespace trundle
