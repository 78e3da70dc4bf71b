#include "core/study/range.h"

#include <algorithm>
#include <cmath>

#include "core/math/statistics.h"

namespace trundle {

double Range::at(double fraction) const {
  switch (distribution) {
    case Distribution::uniform:
      return std::lerp(span.low, span.high, fraction);
    case Distribution::normal: {
      const double share = std::lerp(normal_cdf((span.low - mean) / sigma),
                                     normal_cdf((span.high - mean) / sigma), fraction);
      return std::clamp(mean + sigma * normal_quantile(share), span.low, span.high);
    }
    case Distribution::discrete:
      for (std::size_t i = 0; i < values.size(); ++i) {
        fraction -= weights[i];
        if (fraction < 0) return values[i];
      }
  }
  return span.high;
}

}  // namespace trundle
