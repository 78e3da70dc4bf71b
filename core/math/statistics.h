#pragma once

#include <span>

namespace trundle {

/// Of the standard normal distribution.
double normal_cdf(double z);
/// Its inverse; infinite at 0 and 1.
double normal_quantile(double probability);

/// The value that this share of `values` does not exceed, by nearest rank; NaN if there are none.
/// It reorders them.
double quantile(std::span<double> values, double share);

}  // namespace trundle
