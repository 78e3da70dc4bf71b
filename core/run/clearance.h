#pragma once

#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "core/run/verdict.h"
#include "core/study/outline.h"
#include "core/study/scenario.h"

namespace trundle {

/// The least distance from one robot's footprint to walls and keep-out zones, over a run. The
/// footprint is swept evenly from each pose to the next, so nothing slips between them.
class Clearance {
 public:
  /// The barriers must outlive it.
  Clearance(std::span<const Barrier> barriers, std::vector<Waypoint> footprint);

  /// `yaw` is not wrapped.
  void see(double time, const Waypoint& place, double yaw);

  /// Negative if they overlapped.
  const Reading& reading() const { return least_; }
  /// "from wall 2"
  std::string nearest() const;

 private:
  struct Placed {
    Waypoint place;
    double yaw = 0;
    std::vector<Waypoint> corners{};

    /// A point of the floor, ahead and to the left of the robot.
    Waypoint seen(const Waypoint& point) const;
  };

  struct Watched {
    outline::Side side;
    std::size_t barrier = 0;
    double due = 0;  ///< the `travel_` before which it cannot be the nearest
  };

  double swept_separation(const outline::Side& side, double step) const;
  void see_inside_zones(double time);
  void take(double value, double time, std::size_t barrier);

  std::span<const Barrier> barriers_;
  std::vector<Waypoint> footprint_;
  double radius_ = 0;  // to its farthest corner
  std::vector<Watched> sides_;
  Placed before_, now_;
  double travel_ = 0;  // the most that any of its points can have moved
  Reading least_{HUGE_VAL, 0};
  std::size_t nearest_ = 0;
};

}  // namespace trundle
