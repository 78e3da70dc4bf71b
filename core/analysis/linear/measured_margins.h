#pragma once

#include <span>
#include <vector>

#include "core/analysis/linear/margins.h"
#include "core/analysis/linear/multisine.h"

namespace trundle {

/// A loop's L, drawn smoothly through measured lines.
class MeasuredGain {
 public:
  /// With each line moved by `shift` times its error, away from zero if that is real.
  explicit MeasuredGain(std::span<const MeasuredLine> lines, std::complex<double> shift = 0);

  /// The logarithm of L, whose imaginary part is a phase that is not wrapped.
  std::complex<double> logarithm(double frequency) const;
  /// The lines' frequencies, and that many in all from each to the next.
  std::vector<double> frequencies(std::size_t between) const;
  /// Of a loop that is stable.
  Margins margins() const;

 private:
  std::vector<double> frequencies_;
  std::vector<std::complex<double>> logarithms_;
};

/// The least margins that the lines leave possible. They allow for the lines' errors, for what lies
/// between them, and for a gain margin that lies outside them.
Margins assured_margins(std::span<const MeasuredLine> lines);

bool feeds_back(std::span<const MeasuredLine> lines);
/// Whether L shows, at its lowest lines, that it has no crossover below them.
bool reaches_low_enough(std::span<const MeasuredLine> lines);
/// The greatest error, as a share of the sensitivity where that matters.
double worst_error(std::span<const MeasuredLine> lines);

}  // namespace trundle
