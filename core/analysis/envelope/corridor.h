#pragma once

#include <array>
#include <map>
#include <memory>
#include <vector>

#include "core/run/sketch.h"
#include "core/study/route.h"

namespace trundle {

/// The ground that many robots' footprints sweep, as widths either side of their route.
class Corridor {
 public:
  struct Station {
    Route::Place place;
    double left = 0;   ///< m that the sweep reaches to the route's left
    double right = 0;  ///< likewise
  };

  Corridor() = default;
  explicit Corridor(std::shared_ptr<const Route> route);
  void add(const Sketch& sketch, const std::array<Waypoint, 4>& footprint);

  /// In order along the route, and a little beyond its ends. Empty with no route.
  std::vector<Station> stations() const;
  double greatest_width() const;

 private:
  void cover(const Waypoint& point, double near, double reach);

  std::shared_ptr<const Route> route_;
  double spacing_ = 0;
  std::map<long, Span> offsets_;  // by station; left is positive
};

}  // namespace trundle
