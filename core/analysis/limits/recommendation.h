#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/analysis/limits/hardest_motions.h"
#include "core/study/limits_request.h"

namespace trundle {

/// The ceiling of a limit that was cut because runs failed at it.
inline constexpr std::string_view cut_by_proof = "the proof";

/// What gives way first if a limit is raised.
struct Binding {
  std::size_t constraint = 0;
  std::size_t robot = 0;       ///< in the fleet
  std::string_view ceiling{};  ///< if set, it stops at this before any constraint gives way

  std::string_view name() const {
    return ceiling.empty() ? constraint::names.at(constraint) : ceiling;
  }
};

struct Recommendation {
  LimitValues values{};
  std::array<Binding, limit::count> bindings{};
  /// Set if some robot needs more of its motors just to crawl than the margin leaves: that share.
  /// The margin on them is then a share of the rest.
  std::optional<Reach> crawling{};
};

/// Down to three digits, so that the printed limit holds too.
double rounded_down(double value);

/// Limits that hold for every robot, in the fleet's style. They start in proportion to what each
/// could be alone and grow together; then any that still has room grows further. Each that is
/// not held is then cut to its share in `ease`. Throws InputError if no motion is safe, or
/// the held limits are not.
Recommendation recommend_limits(const Fleet& fleet, const LimitsRequest& request,
                                const LimitValues& ease = {1, 1, 1, 1, 1});

}  // namespace trundle
