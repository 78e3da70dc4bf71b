#pragma once

namespace trundle {

/// Of the standard normal distribution.
double normal_cdf(double z);
/// Its inverse; infinite at 0 and 1.
double normal_quantile(double probability);

}  // namespace trundle
