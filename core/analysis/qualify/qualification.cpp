#include "core/analysis/qualify/qualification.h"

#include <map>
#include <mutex>

#include "core/analysis/qualify/preview.h"
#include "core/run/batches.h"

namespace trundle {
namespace {

double total_duration(const QualificationPlan& plan, std::size_t robots) {
  double seconds = 0;
  for (const Scenario& scenario : plan.scenarios)
    seconds += scenario.options.duration * static_cast<double>(robots);
  for (const Extra& extra : plan.extras) seconds += extra.scenario.options.duration;
  return seconds;
}

/// Takes runs in whatever order they finish, and passes them on in the plan's order.
class Qualifier {
 public:
  Qualifier(const QualificationPlan& plan, const BatchControl& control,
            const QualificationObserver& observer)
      : plan_(plan),
        control_(control),
        observer_(observer),
        meter_(control, plan.matrix_size() + plan.extras.size(), 1),
        next_robot_(plan.first_robot()) {
    result_.plan = plan;
    result_.tally.gate_failures.resize(plan.study->gates.size());  // a shard may have no robots
    result_.extras.resize(plan.extras.size());
    if (!plan.keeps_runs()) return;
    for (const Scenario& scenario : plan.scenarios) {
      result_.envelopes.emplace_back(*plan.study, scenario.options.duration);
    }
  }

  Qualification run(std::span<const std::size_t> order = {}) && {
    recall();
    const std::size_t first = next_robot_;
    const std::size_t robots = plan_.past_last_robot() - first;
    meter_ = ProgressMeter(control_, robots * plan_.scenarios.size() + plan_.extras.size(),
                           total_duration(plan_, robots));
    const LaneGroups groups(*plan_.engine, robots);
    const std::size_t cells = groups.size() * plan_.scenarios.size();
    // A robot whose scenarios stay on one thread starts its firmware only once.
    const bool shares_start_up = plan_.study->controller_type() == "firmware" && order.empty() &&
                                 groups.size() >= thread_count(control_.jobs);
    const std::size_t stride = shares_start_up ? plan_.scenarios.size() : 1;
    run_parallel(cells / stride + plan_.extras.size(), control_, [&](std::size_t task) {
      if (task >= cells / stride) return run_beside(task - cells / stride);
      for (std::size_t i = task * stride;
           i < (task + 1) * stride && !control_.stop.stop_requested(); ++i) {
        const std::size_t cell = order.size() == cells ? order[i] : i;
        const LaneGroups::Group group = groups[cell / plan_.scenarios.size()];
        run_cells(first + group.first, group.count, cell % plan_.scenarios.size());
      }
    });
    confirm_sample();
    result_.complete = !control_.stop.stop_requested();
    result_.seconds = meter_.seconds();
    return std::move(result_);
  }

 private:
  struct Row {
    std::vector<Run> runs;
    std::size_t finished = 0;
  };

  void recall() {
    while (observer_.recall && next_robot_ < plan_.past_last_robot() &&
           !control_.stop.stop_requested()) {
      std::vector<Run> runs = observer_.recall(plan_.configurations[next_robot_]);
      if (runs.empty()) return;
      waiting_[next_robot_] = {std::move(runs), plan_.scenarios.size()};
      pass_on_whole_rows();
      ++result_.robots_recalled;
    }
  }

  void run_cells(std::size_t first_robot, std::size_t robots, std::size_t scenario) {
    auto recordings = plan_.engine->run_together(
        *plan_.study, plan_.scenarios[scenario], plan_.configurations.slice(first_robot, robots),
        {.stop = control_.stop, .sketch = plan_.keeps_runs()});
    const std::lock_guard lock(mutex_);
    for (std::size_t i = 0; i < recordings.size(); ++i) {
      if (plan_.keeps_runs()) result_.envelopes[scenario].add(recordings[i].sketch);
      if (observer_.on_run) observer_.on_run(first_robot + i, scenario, recordings[i].run);
      Row& row = waiting_[first_robot + i];
      row.runs.resize(plan_.scenarios.size());
      row.runs[scenario] = std::move(recordings[i].run);
      ++row.finished;
    }
    pass_on_whole_rows();
    meter_.add(recordings.size(),
               static_cast<double>(recordings.size()) * plan_.scenarios[scenario].options.duration);
  }

  void pass_on_whole_rows() {
    while (!waiting_.empty()) {
      const auto& [robot, row] = *waiting_.begin();
      if (robot != next_robot_ || row.finished < row.runs.size()) return;
      result_.tally.add(*plan_.study->model, row.runs);
      if (observer_.on_configuration)
        observer_.on_configuration(plan_.configurations[robot], row.runs);
      if (plan_.keeps_runs())
        result_.runs.insert(result_.runs.end(), row.runs.begin(), row.runs.end());
      ++next_robot_;
      waiting_.erase(waiting_.begin());
    }
  }

  void confirm_sample() {
    if (!plan_.configurations.is_sampled() || control_.stop.stop_requested()) return;
    const Engine& trusted = plan_.trusted == nullptr ? *plan_.engine : *plan_.trusted;
    const JudgedSample sample{*plan_.study,  plan_.scenarios, plan_.configurations,
                              *plan_.engine, result_.tally,   plan_.first_robot()};
    result_.confirmation = confirm(sample, trusted, control_).value_or(Confirmation());
  }

  void run_beside(std::size_t index) {
    const Extra& extra = plan_.extras[index];
    auto result = run_extra(*plan_.study, *plan_.engine, extra, control_.stop);
    if (!result) return;
    const std::lock_guard lock(mutex_);
    result_.extras[index] = std::move(*result);
    meter_.add(1, extra.scenario.options.duration);
  }

  const QualificationPlan& plan_;
  const BatchControl& control_;
  const QualificationObserver& observer_;
  std::mutex mutex_;
  ProgressMeter meter_;
  std::size_t next_robot_;  // to pass on
  std::map<std::size_t, Row> waiting_;
  Qualification result_;
};

}  // namespace

Qualification qualify(const QualificationPlan& plan, const BatchControl& control,
                      const QualificationObserver& observer) {
  return Qualifier(plan, control, observer).run();
}

Qualification qualify_in_order(const QualificationPlan& plan, std::span<const std::size_t> cells,
                               const BatchControl& control, const QualificationObserver& observer) {
  return Qualifier(plan, control, observer).run(cells);
}

}  // namespace trundle
