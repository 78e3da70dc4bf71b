#pragma once

#include <complex>
#include <vector>

#include "core/analysis/linear/injector.h"

namespace trundle {

/// A loop's sensitivity S = 1/(1 + L) at one frequency, as measured.
struct MeasuredLine {
  double frequency = 0;  ///< rad/s
  std::complex<double> sensitivity;
  double error = 0;  ///< how far from that the truth may lie
};

/// A sum of sines that repeats. It fades in during one period, and two more are measured.
struct Multisine {
  double period = 0;   ///< s
  double spacing = 0;  ///< the ratio of each frequency to the one before, once whole cycles allow
  double highest = 0;  ///< Hz
  double peak = 0;     ///< as a share of the drives' limit

  std::vector<double> course(double step) const;
  /// From a run that it stimulated to the end, along that feedback loop.
  std::vector<MeasuredLine> measure(const StimulatedRun& run, std::size_t loop) const;

 private:
  std::size_t samples(double step) const;
  /// Each sine's cycles in a period.
  std::vector<std::size_t> cycles(double step) const;
};

}  // namespace trundle
