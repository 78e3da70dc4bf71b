#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace trundle {

/// Of each kind.
inline constexpr std::size_t most_declared = 256;
/// A name becomes a key or a column, so it must need no quotes.
inline constexpr std::string_view declared_name_letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

/// What a plug-in says of itself when it is loaded.
struct PluginDeclarations {
  struct Number {
    std::string name;
    double initial = 0;
    double low = 0, high = 0;  ///< of its slider; equal if the code leaves that to Trundle
    std::string help;

    bool operator==(const Number&) const = default;
  };

  std::vector<std::string> inputs, outputs, logs;
  std::vector<Number> parameters;
  bool has_fixed_inputs = false;  ///< as version 1 has
  std::string fault;              ///< why it is no controller, as a clause after "it"; or empty
};

/// From a host's first message.
PluginDeclarations read_declarations(std::string_view text);

}  // namespace trundle
