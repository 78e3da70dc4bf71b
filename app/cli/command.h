#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <ostream>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/study/parameter.h"

namespace trundle::cli {

enum Status : int { gates_held = 0, gate_failed = 1, bad_input = 2, other_failure = 3 };

struct Console {
  std::ostream& out;
  std::ostream& errors;  ///< also warnings and progress
  bool is_terminal = false;
  std::stop_token stop{};
};

struct Option {
  enum class Kind { single, repeated, flag };
  std::string_view name;  ///< "--jobs"; or "STUDY", for one that goes by position and is required
  std::string_view value;
  std::string_view help;
  Kind kind = Kind::single;
};

/// What the user gave, by option.
class Arguments {
 public:
  void set(const Option& option, std::vector<std::string> values);

  bool has(const Option& option) const { return !list(option).empty(); }
  const std::vector<std::string>& list(const Option& option) const;
  std::string text(const Option& option) const { return has(option) ? list(option).back() : ""; }
  /// Throws InputError unless it is a whole number from `least` to `most`.
  std::optional<std::size_t> count(const Option& option, std::size_t least, std::size_t most) const;

 private:
  std::map<std::string_view, std::vector<std::string>> given_;
};

/// An option's text as a value of `parameter`, in SI. Throws InputError naming the option.
double option_value(const Option& option, std::string_view text, const Parameter& parameter);

/// "LOW,HIGH" as two values of `parameter`.
Span option_span(const Option& option, std::string_view text, const Parameter& parameter);

struct Subcommand {
  std::string_view name;
  std::string_view help;
  std::vector<Option> options;
  Status (*run)(const Arguments&, const Console&);
};

// One file each, in commands/.
Subcommand studies_command();
Subcommand lessons_command();
Subcommand new_command();
Subcommand import_command();
Subcommand keys_command();
Subcommand run_command();
Subcommand qualify_command();
Subcommand sweep_command();
Subcommand envelope_command();
Subcommand agreement_command();
Subcommand limits_command();
Subcommand search_command();
Subcommand sensitivity_command();
Subcommand tolerance_command();
Subcommand tune_command();
Subcommand linear_command();
Subcommand bounds_command();
Subcommand integrators_command();
Subcommand size_command();
Subcommand export_command();
Subcommand compare_command();
Subcommand presets_command();
Subcommand merge_command();
Subcommand verify_command();
Subcommand fit_command();
Subcommand calibrate_command();

}  // namespace trundle::cli
