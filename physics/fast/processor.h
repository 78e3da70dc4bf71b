#pragma once

#include <vector>

#include "physics/fast/kernel.h"

namespace trundle::fast {

// All that depends on the kind of processor.

/// Widest first.
std::vector<const Kernel*> usable_kernels();

/// While it lives, this thread rounds the tiniest numbers to zero. A lag decays into them, and
/// some processors take a hundred times as long over each.
class FlushDenormals {
 public:
  FlushDenormals();
  ~FlushDenormals();
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;

 private:
  unsigned earlier_;
};

}  // namespace trundle::fast
