#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/export/ros/command_bounds.h"
#include "core/study/motion_limits.h"
#include "core/study/study.h"

namespace trundle {

/// The robots that limits must hold for: nominal, the study's configurations, and the corners of
/// every range that bears on what a robot can do.
class Fleet {
 public:
  /// Past this many such ranges, corners are drawn instead of listed.
  static constexpr std::size_t most_ranges_listed = 13;

  /// Its kind of robot must have a capability. See `fleet_for`, for the working style.
  explicit Fleet(std::shared_ptr<const Study> study, LimitStyle style = LimitStyle::strict);

  const Study& study() const { return *study_; }
  LimitStyle style() const { return style_; }
  bool is_working() const { return style_ == LimitStyle::working; }
  CommandBounds bounds(const LimitValues& limits) const;
  std::size_t size() const { return capabilities_.size(); }
  bool has_every_corner() const { return ranges_.size() <= most_ranges_listed; }
  /// The first is nominal.
  const Capability& operator[](std::size_t robot) const { return capabilities_[robot]; }
  Configuration configuration(std::size_t robot) const;
  /// Ranges that no formula for the limits has, such as a delay's, though a driven robot feels
  /// them.
  const std::vector<const Range*>& other_ranges() const { return other_ranges_; }
  /// "payload_mass 40 kg, friction 0.3", or a configuration's name.
  std::string describe(std::size_t robot) const;

 private:
  std::shared_ptr<const Study> study_;
  LimitStyle style_;
  double least_radius_;
  std::vector<Configuration> listed_;
  std::vector<const Range*> ranges_, other_ranges_;
  std::vector<Capability> capabilities_;
};

/// The greatest value, up to `most`, for which `holds`. It must hold for any smaller one too.
template <class Holds>
double greatest_that(Holds holds, double most) {
  if (holds(most)) return most;
  double low = 0;
  for (int i = 0; i < 60 && most - low > 1e-9 * most; ++i) {
    const double middle = (low + most) / 2;
    (holds(middle) ? low : most) = middle;
  }
  return low;
}

struct Reach {
  double value = 0;
  std::size_t robot = 0;  ///< the one that stops there
};

/// The same for a whole fleet, with `holds(capability, value)`.
template <class Holds>
Reach fleet_reach(const Fleet& fleet, Holds holds, double most) {
  Reach reach{most, 0};
  for (std::size_t robot = 0; robot < fleet.size(); ++robot) {
    const double own =
        greatest_that([&](double value) { return holds(fleet[robot], value); }, reach.value);
    if (own < reach.value) reach = {own, robot};
  }
  return reach;
}

}  // namespace trundle
