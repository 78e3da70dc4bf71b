#include "core/analysis/fit/playback.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/robots/models.h"
#include "core/run/stand_in.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

/// Gives each side's motors what it was last handed.
class HeldEfforts final : public OutsideController {
 public:
  explicit HeldEfforts(const DrivenWheels& driven) : driven_(&driven) {}

  void hold(double left, double right) { sides_ = {left, right}; }
  void request(std::span<const NamedSignal> /*signals*/, std::span<double> efforts) override {
    for (std::size_t i = 0; i < efforts.size(); ++i)
      efforts[i] = sides_.at(driven_->wheels.at(i).side);
  }
  std::string_view failure() const override { return {}; }

 private:
  const DrivenWheels* driven_;
  std::array<double, 2> sides_{};
};

/// A supply that no logged voltage passes; nothing if the logs do not say what it was.
std::optional<double> highest_supply(std::span<const Log> logs, const EffortRoles& efforts) {
  if (efforts.kind == EffortRoles::Kind::torque) return std::nullopt;
  const bool is_duty = efforts.kind == EffortRoles::Kind::duty;
  double highest = 0;
  for (const Log& log : logs) {
    for (const std::size_t which : {efforts.left, efforts.right}) {
      for (const double volts : log[is_duty ? role::battery_voltage : which])
        highest = std::fmax(highest, std::abs(volts));
    }
  }
  return highest > 0 ? std::optional(highest) : std::nullopt;
}

/// A log's columns, each with its latest value where a cell is empty.
class LatestCells {
 public:
  LatestCells(const Log& log, double supply) : log_(&log) {
    latest_[role::battery_voltage] = supply;
  }

  /// Gives whether that row holds any measurement of motion.
  bool take(std::size_t row) {
    bool measures = false;
    for (std::size_t which = 0; which < role::count; ++which) {
      if (!log_->has(which) || std::isnan((*log_)[which][row])) continue;
      latest_.at(which) = (*log_)[which][row];
      measures = measures || (which >= role::speed && which <= role::right_wheel_angle) ||
                 (which >= role::wheel_speed && which <= role::right_wheel_speed);
    }
    return measures;
  }
  double operator[](std::size_t which) const { return latest_.at(which); }

 private:
  const Log* log_;
  std::array<double, role::count> latest_{};
};

Orders::Order order_in(const Study& study, const Log& log, const LatestCells& cells,
                       const std::optional<EffortRoles>& efforts) {
  const Model& model = *study.model;
  Orders::Order order{cells[role::commanded_speed], cells[role::commanded_yaw_rate],
                      cells[role::commanded_sideways_speed]};
  if (efforts) {
    // Steered wheels point where a command would have them, and one of zero would park them.
    if (!log.has(role::commanded_speed) || log.has(role::steering)) order[Orders::speed] = 0.1;
    const double supply = model.get<DrivenWheels>().supply(study.robot);
    double scale = 1;
    if (efforts->kind == EffortRoles::Kind::volts) scale = 1 / supply;
    if (efforts->kind == EffortRoles::Kind::duty) scale = cells[role::battery_voltage] / supply;
    order[Orders::left_effort] = scale * cells[efforts->left];
    order[Orders::right_effort] = scale * cells[efforts->right];
  }
  if (log.has(role::steering) && model.has<SteersByAngle>() &&
      (efforts || !log.has(role::commanded_yaw_rate))) {
    order[Orders::turn_rate] = order[Orders::speed] * model.get<SteersByAngle>().curvature(
                                                          study.robot, cells[role::steering]);
  }
  return order;
}

}  // namespace

Study opened_study(const Study& study, std::span<const Log> logs) {
  const Model& model = *study.model;
  if (!model.has<FitsEfforts>()) {
    throw InputError(fmt::format("the efforts of two sides fit only {}, and not {}",
                                 models_with(&Model::has<FitsEfforts>), model.name));
  }
  const EffortRoles efforts = effort_roles(roles_in(logs)).value();
  double row = 0.02;
  for (const Log& log : logs) {
    if (!log.has(efforts.left) || !log.has(efforts.right))
      throw InputError("needs the same kind of effort as the other logs", {}, log.name);
    row = std::min(row, usual_step(log[role::time]));
  }
  Study opened = study;
  opened.robot =
      model.get<FitsEfforts>().opened(study.robot, efforts.effort(), highest_supply(logs, efforts));
  if (model.get<DrivenWheels>().supply(opened.robot) <= 0)
    throw InputError("must be above zero for a duty to drive anything", "battery_voltage");
  const double physics = study.robot[model.robot.index(KeyRole::physics_rate)];
  opened.robot[model.robot.index(KeyRole::control_rate)] =
      physics / std::max(1.0, std::floor(row / 2 * physics + 1e-6));
  opened.robot[model.robot.index(KeyRole::jitter)] = 0;
  const auto types = model.controller[0].choices;
  opened.controller[0] = static_cast<double>(std::ranges::find(types, "plugin") - types.begin());
  if (model.has<SteersByAngle>()) {
    for (const KeyRole slew : {KeyRole::acceleration, KeyRole::braking, KeyRole::yaw_acceleration})
      opened.controller[model.controller.index(slew)] = 1e4;
  }
  opened.tables.put(
      StandIn{[&model] { return std::make_unique<HeldEfforts>(model.get<DrivenWheels>()); }});
  return opened;
}

/// A new command is taken to have come midway between its row and the one before, unless the row
/// is its own. An effort is logged when it is worked out, and so acts from its row on.
Orders::Orders(const Study& study, const Log& log, std::size_t rows, FitSource source) {
  const auto& time = log[role::time];
  const auto efforts =
      source == FitSource::efforts ? effort_roles(roles_in({&log, 1})) : std::nullopt;
  LatestCells cells(log, efforts ? study.model->get<DrivenWheels>().supply(study.robot) : 0);
  for (std::size_t row = 0; row < rows; ++row) {
    const bool is_sampled = cells.take(row) && !efforts;
    const Order now = order_in(study, log, cells, efforts);
    if (row == 0) changes_.push_back({-HUGE_VAL, now});
    if (now == changes_.back().order) continue;
    changes_.push_back({is_sampled ? (time[row - 1] + time[row]) / 2 : time[row], now});
  }
}

Orders::Order Orders::mean(double from, double to) const {
  Order mean{};
  auto next = std::ranges::upper_bound(changes_, from, {}, &Change::from);
  for (double at = from; at < to; ++next) {
    const double until = next == changes_.end() ? to : std::min(next->from, to);
    for (std::size_t i = 0; i < count; ++i)
      mean.at(i) += std::prev(next)->order.at(i) * (until - at) / (to - from);
    if (next == changes_.end()) break;
    at = until;
  }
  return mean;
}

bool Orders::changes_within(double from, double to) const {
  const auto next = std::ranges::upper_bound(changes_, from, {}, &Change::from);
  return next != changes_.end() && next->from < to;
}

Playback::Playback(const Setup& setup, const Orders& orders, double from)
    : simulation_(setup.engine->start(*setup.study, setup.scenario, setup.robot)),
      orders_(&orders),
      from_(from),
      lead_(setup.lead),
      step_(simulation_->time_step()),
      steps_a_period_(std::max(
          1LL, std::llround(
                   1 / step_ /
                   setup.study->robot[setup.study->model->robot.index(KeyRole::control_rate)]))),
      before_(setup.study->model->channels.size()),
      after_(before_.size()) {
  simulation_->sample(after_);
}

void Playback::advance_to(std::int64_t last) {
  while (steps_ < last && !simulation_->finished()) {
    if (steps_ % steps_a_period_ == 0) {
      const double from = from_ + static_cast<double>(steps_) * step_ + lead_;
      const auto order = orders_->mean(from, from + static_cast<double>(steps_a_period_) * step_);
      simulation_->steer(order[Orders::speed], order[Orders::turn_rate], order[Orders::sideways]);
      if (auto* held = dynamic_cast<HeldEfforts*>(simulation_->outside()))
        held->hold(order[Orders::left_effort], order[Orders::right_effort]);
    }
    const std::int64_t taken = std::min(last - steps_, steps_a_period_ - steps_ % steps_a_period_);
    simulation_->advance(taken);
    steps_ += taken;
  }
}

void Playback::reach(double time) {
  const double place = (time - from_) / step_;
  const auto last = static_cast<std::int64_t>(std::ceil(place - 1e-6));
  share_ = place - static_cast<double>(last - 1);
  if (last == steps_ && last > 0) return;
  advance_to(last - 1);
  simulation_->sample(before_);
  advance_to(last);
  simulation_->sample(after_);
}

double Playback::value(std::span<const std::size_t> channels) const {
  double sum = 0;
  for (const std::size_t each : channels) sum += std::lerp(before_[each], after_[each], share_);
  const double mean = sum / static_cast<double>(channels.size());
  return std::isfinite(mean) ? std::clamp(mean, -1e9, 1e9) : 1e9;
}

}  // namespace trundle
