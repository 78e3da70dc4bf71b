#include <algorithm>
#include <utility>

#include "core/analysis/limits/limits.h"
#include "core/study/input_error.h"
#include "core/study/knob.h"

namespace trundle {
namespace {

constexpr int most_attempts = 6;

double widened(double margin) { return 1 - (1 - margin) * 0.85; }

Study study_at_limits(const Study& study, const LimitValues& limits) {
  Study driven = with_controller(study, controller_settings(*study.model, limits));
  const auto& proving = study.model->get<MotionLimits>().proving_gates;
  for (std::size_t i = 0; i < driven.gates.size(); ++i) {
    const Gate& gate = study.model->gates[i];
    if (gate.is_on_parts) continue;  // limits at which the robot browns out or slips are not safe
    const bool proves = std::ranges::find(proving, gate.name()) != proving.end();
    driven.gates[i] =
        proves ? GateLimit(driven.gates[i].value_or(gate.limit.nominal)) : std::nullopt;
  }
  return driven;
}

/// Gives `limits` a new recommendation, which is not yet driven. False if there is nothing more to
/// keep in hand, so that a failed proof stands.
bool recommend_again(Limits& limits, double margin, const LimitValues& ease = {1, 1, 1, 1, 1}) {
  LimitsRequest request = limits.request;
  request.margin = margin;
  try {
    limits.recommendation = recommend_limits(*limits.fleet, request, ease);
  } catch (const InputError&) {
    if (!limits.is_driven()) throw;
    return false;
  }
  limits.margin = margin;
  limits.driven = std::make_shared<const Study>(
      study_at_limits(limits.fleet->study(), limits.recommendation.values));
  return true;
}

void prove(Limits& limits, const BatchControl& control) {
  limits.proof = drive_at_limits(*limits.fleet, limits.recommendation, *limits.driven,
                                 *limits.engine, control);
}

Limits lowered_strictly(Limits limits, const BatchControl& control) {
  double reached_before = -1;
  for (int attempt = 1;
       attempt < most_attempts && !limits.is_proved() && !control.stop.stop_requested();
       ++attempt) {
    if (limits.keeps_its_gates()) {
      // Lower limits are no help to a controller that falls as far short of them.
      const double reached = limits.least_reached(limits.least_tried());
      if (reached < std::exchange(reached_before, reached) + 0.02) break;
    }
    if (!recommend_again(limits, widened(limits.margin))) break;
    prove(limits, control);
  }
  return limits;
}

/// Cuts a limit that was not reached; or else the ramps and the margin in turn, since a sharp ramp
/// is the likelier fault and the cheaper thing to give up. Lower limits that fail too have nothing
/// to recommend them, so `first` then stands.
Limits lowered_for_work(const Limits& first, const BatchControl& control) {
  Limits limits = first;
  LimitValues ease{1, 1, 1, 1, 1};
  double margin = first.margin;
  for (int attempt = 1;
       attempt < most_attempts && !limits.is_proved() && !control.stop.stop_requested();
       ++attempt) {
    if (limits.keeps_its_gates()) {
      ease.at(limits.least_tried()) *= 0.8;
    } else if (attempt % 2 == 1) {
      for (const std::size_t i : {limit::acceleration, limit::braking, limit::yaw_acceleration})
        ease.at(i) *= 0.6;
    } else {
      margin = widened(margin);
    }
    if (!recommend_again(limits, margin, ease)) break;
    // The runs that failed are the quickest way to learn that it fails again.
    std::erase_if(limits.proof, [](const ProofRun& each) { return each.holds(); });
    limits.proof = drive_again(std::move(limits.proof), *limits.fleet, limits.recommendation.values,
                               *limits.driven, *limits.engine, control);
    if (limits.is_proved()) prove(limits, control);
  }
  return limits.is_proved() ? limits : first;
}

}  // namespace

std::optional<Limits> find_limits(std::shared_ptr<const Fleet> fleet, const Engine& engine,
                                  const LimitsRequest& request, const BatchControl& control) {
  Limits limits{std::move(fleet), &engine, request, request.margin, {}, nullptr, {}};
  recommend_again(limits, request.margin);
  prove(limits, control);
  limits = limits.fleet->is_working() ? lowered_for_work(limits, control)
                                      : lowered_strictly(limits, control);
  if (control.stop.stop_requested()) return std::nullopt;
  return limits;
}

}  // namespace trundle
