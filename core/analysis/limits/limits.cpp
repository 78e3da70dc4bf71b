#include "core/analysis/limits/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/analysis/limits/boundaries.h"
#include "core/analysis/limits/low_limits.h"
#include "core/study/motion_limits.h"
#include "core/study/names.h"
#include "core/study/reach.h"

namespace trundle {
namespace {

/// Up to three digits, so that the printed distance is enough too.
double rounded_up(double value) {
  const double scale = std::pow(10, 2 - std::floor(std::log10(value)));
  return std::ceil(value * scale) / scale;
}

/// Empty unless a skid-steered base fails only in turns, and only by holding a motor at its limit.
std::string advice_on_skidding(const Limits& limits) {
  const Study& study = *limits.driven;
  if (!study.model->get<MotionLimits>().track_factor_metric || limits.is_proved()) return {};
  const bool only_strains = std::ranges::all_of(limits.proof, [&](const ProofRun& each) {
    const bool turns = !std::isnan(each.reached[limit::turn_rate]);
    return each.holds() || (turns && each.run.verdict.failed_gates ==
                                         std::vector{*study.model->find_gate("saturation")});
  });
  if (!only_strains) return {};
  const auto linked = study.model->robot.find("linked_wheels");
  return fmt::format(
      " Skidding round holds a motor at its torque limit, however slowly it turns. It needs more "
      "torque or less grip{}.",
      linked && study.robot[*linked] == 0 ? "; or, if a belt or a chain joins the wheels of each "
                                            "side, set robot.linked_wheels = true"
                                          : "");
}

/// Why the proof fails, and what to look at.
std::string advice_on(const Limits& limits) {
  const std::vector<ProofRun>& proof = limits.proof;
  if (std::string skidding = advice_on_skidding(limits); !skidding.empty()) return skidding;
  if (!limits.keeps_its_gates())
    return " Look at a failed run: the controller may overshoot or oscillate.";
  const auto first = std::ranges::find_if_not(proof, &ProofRun::holds);
  if (first == proof.end()) return {};
  return fmt::format(" In {}, {} {}: look at the controller's gains and feedback.",
                     first->scenario.name, first->configuration.name, first->shortfall);
}

}  // namespace

CommandBounds Limits::bounds() const {
  CommandBounds b = fleet->bounds(recommendation.values);
  if (!fleet->is_working()) return b;
  for (double* each : {&b.cruising.turn_rate, &b.turning.speed, &b.together.speed,
                       &b.together.turn_rate, &b.together.sideways, &b.reverse_speed})
    *each = rounded_down(*each);
  return b;
}

bool Limits::is_proved() const {
  return is_driven() && std::ranges::all_of(proof, &ProofRun::holds);
}

bool Limits::keeps_its_gates() const {
  return std::ranges::all_of(proof, [](const ProofRun& each) { return each.run.verdict.passed; });
}

std::size_t Limits::least_tried() const {
  std::size_t least = 0;
  for (std::size_t i = 1; i < limit::count; ++i) {
    if (std::isnan(least_reached(least)) || least_reached(i) < least_reached(least)) least = i;
  }
  return least;
}

double Limits::least_reached(std::size_t which) const {
  double least = std::nan("");
  for (const ProofRun& each : proof) least = std::fmin(least, each.reached.at(which));
  return least;
}

double Limits::full_stop() const {
  const LimitValues& values = recommendation.values;
  double longest = stopping_distance(fleet->study(), values[limit::speed], values[limit::braking]);
  for (const ProofRun& each : proof) {
    if (std::isfinite(each.stop)) longest = std::max(longest, each.stop);
  }
  return rounded_up(longest);
}

std::vector<std::string> Limits::caveats() const {
  std::vector<std::string> all = low_limit_caveats(*this);
  const Study& study = fleet->study();
  const auto motions = hardest_motions(*fleet, recommendation.values);
  for (const Configuration& each : robots_beyond_ranges(study)) {
    const Capability capability = study.model->get<MotionLimits>().of(each.robot);
    if (std::ranges::max(greatest_usage(capability, motions)) > 1)
      all.push_back(
          fmt::format("the robot cannot keep these limits with {}; they cover only the ranges and "
                      "the listed robots",
                      each.name));
  }
  if (auto parts = parts_left_out(study, "the search for the worst robots leaves"); !parts.empty())
    all.push_back(std::move(parts));
  if (!recommendation.crawling) return all;
  const auto [share, robot] = *recommendation.crawling;
  all.push_back(fmt::format(
      "The robot {} needs {} of its torque just to move or turn, so the margin of {} on the motors "
      "is only a share of the rest.",
      fleet->configuration(robot).name, format_quantity(share, unit::percent, 2),
      format_quantity(margin, unit::percent, 2)));
  return all;
}

std::string Limits::verdict() const {
  const auto passed = std::ranges::count_if(proof, &ProofRun::holds);
  std::string text =
      fmt::format("{} on {}: {} of {} runs of the worst robots reach these limits and pass.",
                  is_proved() ? "Proved" : "Not proved", engine->name(), passed, proof.size());
  if (margin > request.margin) {
    text += fmt::format(
        " Runs failed with the margin of {} that you asked for, so these keep {} in hand.",
        format_quantity(request.margin, unit::percent), format_quantity(margin, unit::percent, 2));
  }
  if (std::ranges::count(recommendation.bindings, cut_by_proof, &Binding::ceiling) > 0)
    text += " Runs failed at higher limits, so those that the proof binds were cut.";
  if (engine->name() != "bullet")
    text += " That engine simplifies casters and load transfer, so prove them on bullet too.";
  text += advice_on(*this);
  if (const std::size_t which = least_tried(); is_proved() && least_reached(which) < 0.9) {
    text += fmt::format(
        " This controller rounds off the ramps, so that one run has only {:.0f} % of the {}; a "
        "sharper one needs its own proof.",
        std::floor(100 * least_reached(which)), lower_case(limit::parameters.at(which).label));
  }
  if (!fleet->has_every_corner())
    text +=
        fmt::format(" The ranges have too many corners to list, so {} robots were drawn from them.",
                    fleet->size());
  return text;
}

std::vector<std::string> Limits::binding_robots(bool with_held_limits) const {
  std::set<std::size_t> robots;
  for (std::size_t i = 0; i < limit::count; ++i) {
    const Binding& binding = recommendation.bindings.at(i);
    if (binding.ceiling.empty() && (with_held_limits || !request.held.at(i)))
      robots.insert(binding.robot);
  }
  std::vector<std::string> lines;
  for (const std::size_t robot : robots) {
    const std::string name = fleet->configuration(robot).name;
    const std::string values = fleet->describe(robot);
    if (values != name) lines.push_back(fmt::format("{} has {}", name, values));
  }
  return lines;
}

std::string describe_binding(const Limits& limits, std::size_t which) {
  const Binding& binding = limits.recommendation.bindings.at(which);
  if (!binding.ceiling.empty()) return fmt::format("bound by {}", binding.ceiling);
  return fmt::format("bound by {}, for the robot {}", binding.name(),
                     limits.fleet->configuration(binding.robot).name);
}

std::vector<Setting> controller_settings(const Model& model, const LimitValues& limits) {
  return {{model.controller.index(KeyRole::acceleration), limits[limit::acceleration]},
          {model.controller.index(KeyRole::braking), limits[limit::braking]},
          {model.controller.index(KeyRole::yaw_acceleration), limits[limit::yaw_acceleration]}};
}

}  // namespace trundle
