#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/limits/proof.h"

namespace trundle {

struct Limits {
  std::shared_ptr<const Fleet> fleet;
  const Engine* engine = nullptr;
  LimitsRequest request;
  double margin = 0;  ///< above the requested one, if the proof needed more
  Recommendation recommendation;
  /// The study as it was driven: its controller ramps at these limits, and only the gates that
  /// bear on them are on.
  std::shared_ptr<const Study> driven;
  std::vector<ProofRun> proof;

  /// With its figures rounded as the limits are.
  CommandBounds bounds() const;
  bool is_driven() const { return !proof.empty(); }
  bool is_proved() const;
  /// Whether every run passes, though it may fall short of the limits.
  bool keeps_its_gates() const;
  /// The limit of which least was reached.
  std::size_t least_tried() const;
  /// A few sentences on the proof.
  std::string verdict() const;
  std::vector<std::string> caveats() const;
  /// The least share of a limit that a run of the proof reached; NaN if none asked for it.
  double least_reached(std::size_t which) const;
  /// From full speed, m: by the formula, or the longest that the proof drove if that is more.
  double full_stop() const;
  /// "corner-3 has mass 28 kg, friction 0.3", for each robot that binds a limit and whose name does
  /// not say what it is.
  std::vector<std::string> binding_robots(bool with_held_limits = true) const;
};

/// "bound by motor, for the robot corner-3"
std::string describe_binding(const Limits& limits, std::size_t which);

/// The controller keys that make commands obey these limits.
std::vector<Setting> controller_settings(const Model& model, const LimitValues& limits);

/// Recommends limits and drives the worst robots at them. If a run fails, it keeps more in hand
/// and tries again, a few times. Nothing if it was stopped; throws as `recommend_limits` does.
std::optional<Limits> find_limits(std::shared_ptr<const Fleet> fleet, const Engine& engine,
                                  const LimitsRequest& request, const BatchControl& control = {});

}  // namespace trundle
