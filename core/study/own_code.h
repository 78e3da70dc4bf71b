#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/study/model.h"

namespace trundle {

/// A number in the user's own code that a study may set, and so an analysis may turn.
struct OwnParameter {
  std::string key;  ///< its whole path in the file, such as "firmware.set.Kp"
  std::string label;
  std::string help;
  double initial = 0;  ///< as the code has it
  double value = 0;    ///< as the study has it
  Span valid;
  Span slider;
};

/// A number that the code shows as it runs.
struct OwnSignal {
  std::string column;  ///< ends in its SI unit, if that is known
  std::string label;
  Unit unit = unit::none;
  std::optional<std::size_t> beside{};  ///< a channel that holds the truth
};

/// What a study's copy of its model gains from the user's own code: controller keys, which Tune
/// moves unless told otherwise, and columns of the trace, each with a chart. They come last.
struct OwnCode {
  std::vector<OwnParameter> parameters;
  std::vector<OwnSignal> shown;
  std::size_t first_parameter = 0;
  std::size_t first_channel = 0;
};

/// `type` is the controller type that takes the keys. It must outlive the model.
Model with_own_code(Model model, std::string_view type, OwnCode code);

/// From zero to three times the value.
Span slider_around(double value);

}  // namespace trundle
