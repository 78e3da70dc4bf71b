#include "core/analysis/linear/injector.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/run/engine.h"
#include "core/run/outside_wrapper.h"

namespace trundle {
namespace {

/// Stands between any outside controller and the drives.
class Injector final : public OutsideController {
 public:
  Injector(std::unique_ptr<OutsideController> code, const OutsideStart& start,
           const Stimulus& stimulus, StimulatedRun& run)
      : code_(std::move(code)),
        dynamics_(start.study.model->dynamics),
        mix_(stimulus.mix),
        run_(&run) {
    run.step = code_->is_wired() ? start.time_step : start.control_period;
    run.control_period = start.control_period;
    run.efforts.resize(dynamics_->loops.size());
    course_ = stimulus.course(run.step);
  }

  bool is_done() const { return run_->added.size() >= course_.size(); }

  void request(std::span<const NamedSignal> signals, std::span<double> efforts) override {
    code_->request(signals, efforts);
    if (limit_ == 0) limit_ = signal_value(signals, "limit");
    was_clipped_ = signal_value(signals, "was_clipped") != 0;
    if (is_wired() || is_done()) return;
    held_ = course_[run_->added.size()];
    add_to(efforts);
  }

  std::array<DriverInput, 2> run_step() override {
    auto drivers = code_->run_step();
    if (is_done()) return drivers;
    follow_updates({drivers[0].effort, drivers[1].effort});
    std::vector<double> efforts(mix_.size());
    for (std::size_t i = 0; i < efforts.size(); ++i) efforts[i] = drivers.at(side_of(i)).effort;
    add_to(efforts);
    for (std::size_t i = 0; i < efforts.size(); ++i) drivers.at(side_of(i)) = {efforts[i], false};
    return drivers;
  }

  void feel(const BodyMotion& motion) override { code_->feel(motion); }
  std::span<const double> steering() const override { return code_->steering(); }
  std::string_view failure() const override { return code_->failure(); }
  bool is_wired() const override { return code_->is_wired(); }
  void sample(std::span<double> row) const override { code_->sample(row); }
  void complete(Outcome& outcome) const override { code_->complete(outcome); }
  void retune(const Values& controller) override { code_->retune(controller); }

 private:
  std::size_t side_of(std::size_t joint) const {
    return dynamics_->inputs[joint].name.find("left") == std::string_view::npos ? 1 : 0;
  }

  /// What is added moves only when the code's own efforts do, as if the code had added it. A
  /// smooth signal would measure another loop than the sampled one, and with more gain margin.
  void follow_updates(const std::array<double, 2>& efforts) {
    constexpr double longest_hold = 0.05;  // s
    const double now = run_->duration();
    if (std::exchange(last_efforts_, efforts) == efforts && now - updated_at_ < longest_hold)
      return;
    held_ = course_[run_->added.size()];
    if (now - updated_at_ < run_->control_period / 2) return;
    updated_at_ = now;
    ++run_->updates;
  }

  void add_to(std::span<double> efforts) {
    for (std::size_t i = 0; i < efforts.size(); ++i) efforts[i] += mix_[i] * held_ * limit_;
    run_->added.push_back(held_);
    run_->clipped.push_back(was_clipped_);
    for (std::size_t loop = 0; loop < run_->efforts.size(); ++loop) {
      // The loops' mixes are at right angles to one another.
      const std::vector<double>& mix = dynamics_->loops[loop].mix;
      const double size = std::inner_product(mix.begin(), mix.end(), mix.begin(), 0.0) * limit_;
      const double along = std::inner_product(mix.begin(), mix.end(), efforts.begin(), 0.0);
      run_->efforts[loop].push_back(size > 0 ? along / size : 0);
    }
  }

  std::unique_ptr<OutsideController> code_;
  std::shared_ptr<const Dynamics> dynamics_;
  std::vector<double> mix_, course_;
  StimulatedRun* run_;
  double limit_ = 0, held_ = 0, updated_at_ = 0;
  std::array<double, 2> last_efforts_{};
  bool was_clipped_ = false;
};

}  // namespace

double StimulatedRun::clipped_share(std::size_t first) const {
  const auto from = clipped.begin() + static_cast<std::ptrdiff_t>(first);
  return static_cast<double>(std::count(from, clipped.end(), true)) /
         static_cast<double>(clipped.size() - first);
}

StimulatedRun stimulate(Study study, const Scenario& scenario, const Configuration& robot,
                        const Stimulus& stimulus, const std::stop_token& stop) {
  StimulatedRun run;
  const Injector* injector = nullptr;
  const auto* earlier = study.tables.find<OutsideWrapper>();
  const OutsideWrapper inner = earlier == nullptr ? OutsideWrapper() : *earlier;
  study.tables.put(
      OutsideWrapper{[&](std::unique_ptr<OutsideController> code, const OutsideStart& start) {
        if (inner.wrap) code = inner.wrap(std::move(code), start);
        auto own = std::make_unique<Injector>(std::move(code), start, stimulus, run);
        injector = own.get();
        return own;
      }});
  const Dynamics& dynamics = *study.model->dynamics;
  const auto start =
      dynamics.simulate_finely == nullptr ? dynamics.simulate : dynamics.simulate_finely;
  const auto simulation = start(study, scenario, robot);
  std::vector<double> row(study.model->channels.size());
  run.speeds.resize(dynamics.states.size() - dynamics.first_speed());
  while (injector != nullptr && !injector->is_done() && !simulation->finished() &&
         !stop.stop_requested()) {
    simulation->advance(trace_stride(simulation->time_step()));
    simulation->sample(row);
    for (std::size_t i = 0; i < run.speeds.size(); ++i)
      run.speeds[i].push_back(row[dynamics.states[dynamics.first_speed() + i].channel]);
  }
  run.outcome = simulation->outcome();
  return run;
}

}  // namespace trundle
