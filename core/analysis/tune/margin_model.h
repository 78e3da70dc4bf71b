#pragma once

#include <span>
#include <vector>

#include "core/math/matrices.h"

namespace trundle {

/// Fits the first and second derivative of each gate's margin along each range, by least squares,
/// from runs that were made anyway. Unlike dual numbers, this sees noise, play and users' own code.
/// A place has a value from −1 to 1 for each range.
class MarginModel {
 public:
  MarginModel(std::size_t ranges, std::size_t margins);

  void add(std::span<const double> place, std::span<const double> margins);
  /// Halves the weight of all that it has seen, as the design moves on.
  void fade();
  /// For each place, the least of its predicted margins, each over the error of its fit.
  std::vector<double> safety_of(std::span<const std::vector<double>> places) const;

 private:
  // Sums over the runs, of the products of the terms and the margins.
  Matrix terms_by_terms_;
  Matrix terms_by_margins_;
  Vector squared_margins_;
};

}  // namespace trundle
