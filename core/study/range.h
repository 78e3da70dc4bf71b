#pragma once

#include <cstddef>
#include <vector>

#include "core/study/parameter.h"

namespace trundle {

enum class Distribution { uniform, normal, discrete };

/// What one robot parameter may turn out to be.
struct Range {
  std::size_t index = 0;  ///< in the model's robot schema
  Distribution distribution = Distribution::uniform;
  Span span;                      ///< every value lies in it; a normal distribution is cut to it
  bool around_nominal = false;    ///< written as "±…", so it follows the nominal value by itself
  double mean = 0;                ///< normal
  double sigma = 0;               ///< normal
  std::vector<double> values{};   ///< discrete, ascending
  std::vector<double> weights{};  ///< discrete, summing to one

  /// The value below which `fraction` (0 to 1) of robots lie.
  double at(double fraction) const;
};

}  // namespace trundle
