#include "core/analysis/limits/recommendation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string_view>

#include "core/study/input_error.h"

namespace trundle {
namespace {

/// Turning on the spot could be far faster than anyone drives, and would crowd out the rest.
constexpr LimitValues share_of_own_reach{1, 0.25, 1, 1, 0.5};

/// At these shares, a wheel is as fast in the widest bend as in the tightest.
constexpr LimitValues working_share_of_own_reach{28.0 / 31, 24.0 / 31, 0.5, 0.5, 0.5};
constexpr double ample_turn_rate = 2;   // rad/s; more is allowed only if it costs nothing else
constexpr double shortest_ramp = 0.25;  // s: five periods of a planner

constexpr LimitValues crawl{0.001, 0.001, 0.001, 0.001, 0.001};

constexpr std::array<std::string_view, constraint::count> advice_at_a_crawl{
    "Its motors cannot move it or turn it at all; sizing gives the torque that it needs",
    "Check that its driven wheels have load and grip",
    "Check that its driven wheels have load and grip",
    "Check that its centre of mass, loaded, lies well inside what it stands on"};

Binding binding_of(const Usage& usage, std::size_t robot) {
  auto most = static_cast<std::size_t>(std::ranges::max_element(usage) - usage.begin());
  // Sliding counts the force along a tyre too, so it is named only if the side force is the
  // greater.
  if (most == constraint::sliding &&
      usage[constraint::traction] * std::numbers::sqrt2 > usage[most])
    most = constraint::traction;
  return {most, robot};
}

class Recommender {
 public:
  Recommender(const Fleet& fleet, double margin) : fleet_(fleet), margin_(margin) {
    // A skid-steered robot needs much of its motors to turn at all.
    Reach hardest;
    const auto crawling = motions(crawl);
    for (std::size_t robot = 0; robot < fleet.size(); ++robot) {
      const double used = greatest_usage(fleet[robot], crawling)[constraint::motor];
      if (used > hardest.value) hardest = {used, robot};
    }
    if (hardest.value > 1 - margin && hardest.value < 1) crawling_ = hardest;
  }

  const std::optional<Reach>& crawling() const { return crawling_; }
  Binding binding(std::size_t robot, const LimitValues& limits) const {
    return binding_of(usage(fleet_[robot], limits), robot);
  }

  /// How far the limits can move from `from` in `direction`, up to `most` times it.
  Reach reach(const LimitValues& from, const LimitValues& direction, double most) const {
    return fleet_reach(
        fleet_,
        [&](const Capability& robot, double step) {
          return holds(robot, moved(from, direction, step));
        },
        most);
  }
  Reach reach(const LimitValues& from, std::size_t which) const {
    LimitValues direction{};
    direction[which] = 1;
    return reach(from, direction, std::max(0.0, limit::parameters[which].valid.high - from[which]));
  }
  LimitValues grown(const LimitValues& from, const LimitValues& direction) const {
    return moved(from, direction, reach(from, direction, 1).value);
  }

  /// The most of a limit that is of use beside the others.
  double ceiling(const LimitValues& limits, std::size_t which) const {
    if (!fleet_.is_working() || which == limit::speed) return HUGE_VAL;
    if (which == limit::turn_rate) return limits[limit::speed] / fleet_.bounds(limits).least_radius;
    return limits[which == limit::yaw_acceleration ? limit::turn_rate : limit::speed] /
           shortest_ramp;
  }

  /// With no `advice`, it gives that for a robot which cannot even crawl.
  void check(const LimitValues& limits, std::string_view fault,
             std::string_view advice = {}) const {
    for (std::size_t robot = 0; robot < fleet_.size(); ++robot) {
      if (holds(fleet_[robot], limits)) continue;
      const std::size_t which = binding(robot, limits).constraint;
      throw InputError(fmt::format(
          "{} with a margin of {}: the {} limit is exceeded by the robot {}. {}", fault,
          format_quantity(margin_, unit::percent), constraint::names.at(which),
          fleet_.describe(robot), advice.empty() ? advice_at_a_crawl.at(which) : advice));
    }
  }

  static LimitValues moved(LimitValues from, const LimitValues& direction, double step) {
    for (std::size_t i = 0; i < from.size(); ++i) from[i] += direction[i] * step;
    return from;
  }

 private:
  std::vector<Motion> motions(const LimitValues& limits) const {
    auto all = hardest_motions(fleet_, limits);
    // The working margin is a share of the torque that skidding leaves, which no limit can raise.
    for (Motion& motion : all) motion.skidding = fleet_.is_working() ? 1 - margin_ : 1;
    return all;
  }
  /// Of what the margin is a share of.
  Usage usage(const Capability& robot, const LimitValues& limits) const {
    Usage used = greatest_usage(robot, motions(limits));
    if (crawling_)
      used[constraint::motor] =
          (used[constraint::motor] - crawling_->value) / (1 - crawling_->value);
    return used;
  }
  bool holds(const Capability& robot, const LimitValues& limits) const {
    return std::ranges::max(usage(robot, limits)) <= 1 - margin_;
  }

  const Fleet& fleet_;
  double margin_;
  std::optional<Reach> crawling_;
};

/// The way in which the limits that are not held start to grow.
LimitValues first_direction(const Recommender& recommender, const LimitValues& from,
                            const LimitsRequest& request, bool is_working) {
  const LimitValues& shares = is_working ? working_share_of_own_reach : share_of_own_reach;
  LimitValues aim = from;
  LimitValues direction{};
  for (std::size_t i = 0; i < limit::count; ++i) {
    if (request.held[i]) continue;
    direction[i] =
        std::min(shares[i] * recommender.reach(from, i).value, recommender.ceiling(aim, i));
    if (is_working && i == limit::turn_rate) direction[i] = std::min(direction[i], ample_turn_rate);
    aim[i] += direction[i];
  }
  return direction;
}

}  // namespace

double rounded_down(double value) {
  if (value == 0) return 0;
  const double scale = std::pow(10, 2 - std::floor(std::log10(value)));
  return std::floor(value * scale) / scale;
}

Recommendation recommend_limits(const Fleet& fleet, const LimitsRequest& request,
                                const LimitValues& ease) {
  const Recommender recommender(fleet, request.margin);
  LimitValues values = crawl;
  recommender.check(values, "no motion is safe");
  for (std::size_t i = 0; i < limit::count; ++i) values[i] = request.held[i].value_or(values[i]);
  recommender.check(values, "the limits that you hold are not safe", "Hold a lower value, or none");

  const LimitValues direction = first_direction(recommender, values, request, fleet.is_working());
  values = recommender.grown(values, direction);
  // Else the speed, which grows first, would take the room that turning needs.
  if (fleet.is_working())
    values = recommender.grown(values, {direction[limit::speed], direction[limit::turn_rate]});
  for (const std::size_t i : {limit::braking, limit::speed, limit::acceleration, limit::turn_rate,
                              limit::yaw_acceleration}) {
    if (!request.held[i])
      values[i] =
          std::min(values[i] + recommender.reach(values, i).value, recommender.ceiling(values, i));
  }
  const LimitValues uneased = values;
  for (std::size_t i = 0; i < limit::count; ++i)
    values[i] = request.held[i].value_or(rounded_down(ease[i] * values[i]));

  Recommendation result{.values = values, .crawling = recommender.crawling()};
  for (std::size_t i = 0; i < limit::count; ++i) {
    const Reach reach = recommender.reach(values, i);
    LimitValues raised = values;
    raised[i] += reach.value;
    Binding& binding = result.bindings[i] = recommender.binding(reach.robot, raised);
    if (request.held[i]) continue;
    if (uneased[i] > 0.95 * recommender.ceiling(uneased, i))
      binding.ceiling = i == limit::turn_rate ? "steering" : "ramp time";
    if (ease[i] < 1) binding.ceiling = cut_by_proof;
  }
  return result;
}

}  // namespace trundle
