#include "core/analysis/tune/tuning.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <string_view>

#include "core/analysis/effort.h"
#include "core/analysis/search/explorer.h"
#include "core/analysis/tune/obstacles.h"
#include "core/math/box_optimiser.h"
#include "core/math/seed.h"
#include "core/study/capabilities.h"
#include "core/study/input_error.h"
#include "core/study/knob.h"

namespace trundle {
namespace {

constexpr std::size_t runs_confirmed = 16;

/// Gains act by their ratios, so a span on one side of zero is walked in equal factors.
class Scale {
 public:
  explicit Scale(const Span& bounds) : bounds_(bounds), sign_(bounds.high <= 0 ? -1 : 1) {
    if (bounds.low * bounds.high < 0) return;
    const auto [near, far] = std::minmax({std::abs(bounds.low), std::abs(bounds.high)});
    logs_ = {std::log(near > 0 ? near : far / 200), std::log(far)};
  }
  /// To three digits, which is all that anyone would type.
  double value(double fraction) const {
    const double exact = logs_ ? sign_ * std::exp(std::lerp(logs_->low, logs_->high, fraction))
                               : std::lerp(bounds_.low, bounds_.high, fraction);
    return std::clamp(*parse_number(fmt::format("{:.3g}", exact)), bounds_.low, bounds_.high);
  }
  double fraction(double value) const {
    const Span& span = logs_ ? *logs_ : bounds_;
    return std::clamp(((logs_ ? std::log(std::max(sign_ * value, 1e-300)) : value) - span.low) /
                          (span.high - span.low),
                      0.0, 1.0);
  }

 private:
  Span bounds_;
  double sign_;
  std::optional<Span> logs_;
};

/// A failure costs about one. A pass costs a little while it is close, which leads away from the
/// gates. A run that was not judged is no pass, so it costs as much as the worst failure.
double case_loss(const Verdict& verdict) {
  return verdict.passed ? 0.3 * std::exp(-verdict.score / 0.1)
                        : 1 + 0.3 * std::min(-verdict.score, 2.0);
}

ConfigurationSet robots_for(const Study& study, std::string_view purpose, std::size_t count) {
  auto reseeded = std::make_shared<Study>(study);
  reseeded->seed = derive_seed(study.seed, purpose);
  return {std::move(reseeded), count};
}

class Tuner {
 public:
  Tuner(Tuning& result, const AnalysisControl& control,
        const std::function<void(const Tuning&)>& on_design)
      : result_(result),
        study_(*result.study),
        request_(result.request),
        evaluator_(result.engines, control),
        on_design_(on_design),
        training_(robots_for(study_, "training", request_.robots)),
        cases_(request_.scenarios.size()) {}

  void run() {
    std::vector<Setting> own;
    own.reserve(request_.keys.size());
    for (const TunedKey& key : request_.keys)
      own.push_back({key.index, study_.controller[key.index]});
    announce("Scoring the present design", 0);
    try_design("start", own);
    for (int round = 1; round <= request_.rounds; ++round) {
      announce(fmt::format("Round {} of {}", round, request_.rounds), round);
      add_counterexamples(round);
      try_design(fmt::format("round-{}", round), optimise(round));
    }
    announce("Scoring on fresh robots", request_.rounds + 1);
    judge_on_fresh_robots();
  }

 private:
  void announce(std::string doing, int steps_done) const {
    evaluator_.announce(std::move(doing),
                        (steps_done - 0.5 * (steps_done > 0 ? 1 : 0)) / (request_.rounds + 1.5));
  }
  Study design(std::size_t index) const {
    return with_controller(study_, result_.designs[index].controller);
  }

  void add_case(std::size_t scenario, const Configuration& robot) {
    auto& cases = cases_[scenario];
    std::erase_if(cases, [&](const Configuration& old) { return old.robot == robot.robot; });
    cases.insert(cases.begin(), robot);
    cases.resize(std::min(cases.size(), effort_.cases_a_scenario));
  }

  void try_design(std::string name, const std::vector<Setting>& settings) {
    const Score score = score_design(with_controller(study_, settings), request_.scenarios,
                                     training_, evaluator_, Evaluator::Way::explore);
    result_.designs.push_back({std::move(name), settings, score.robots, score.passed,
                               score.worst_margin, score.tally.robots_unjudged});
    if (result_.designs.size() == 1 || score.beats(best_)) {
      best_ = score;
      result_.best = result_.designs.size() - 1;
    }
    for (const auto& tightest : score.tightest) {
      // Scenarios that are far from failing are left out, until a design brings them close.
      if (tightest.front().verdict.score > std::max(0.0, score.worst_margin) + 0.1) continue;
      for (const HardCase& each :
           std::span(tightest).first(std::min<std::size_t>(tightest.size(), 12)))
        add_case(each.scenario, each.robot);
    }
    on_design_(result_);
  }

  /// Robots worse than any that chance gives, so that the design clears the rare ones too.
  void add_counterexamples(int round) {
    const Study best = design(result_.best);
    Explorer explorer(best, request_.scenarios, evaluator_,
                      derive_seed(study_.seed + static_cast<unsigned>(round), "tune"));
    explorer.screen(effort_.counterexample_robots);
    for (std::size_t gate = 0; gate < study_.gates.size(); ++gate) {
      for (const Candidate& each :
           std::span(explorer.worst(gate))
               .first(std::min<std::size_t>(explorer.worst(gate).size(), 4))) {
        if (explorer.cost(each, gate) < 0)
          add_case(each.scenario, {"worst", study_.robot_at(each.fractions)});
      }
    }
  }

  std::vector<Setting> settings_at(const BoxOptimiser::Place& place) const {
    std::vector<Setting> settings(place.size());
    for (std::size_t i = 0; i < place.size(); ++i)
      settings[i] = {request_.keys[i].index, Scale(request_.keys[i].bounds).value(place[i])};
    return settings;
  }

  /// Keeps a key that makes little difference near the user's own value.
  double departure_loss(const BoxOptimiser::Place& place) const {
    double loss = 0;
    for (std::size_t i = 0; i < place.size(); ++i) {
      const TunedKey& key = request_.keys[i];
      loss += 10 * std::pow(place[i] - Scale(key.bounds).fraction(study_.controller[key.index]), 2);
    }
    return loss;
  }

  /// A run that ends early keeps no gate.
  void note_broken(const Run& run, BrokenGates& broken) const {
    broken.insert(run.verdict.failed_gates.begin(), run.verdict.failed_gates.end());
    if (run.outcome.ending == Ending::completed) return;
    for (std::size_t gate = 0; gate < study_.gates.size(); ++gate) broken.insert(gate);
  }

  std::vector<double> losses(std::span<const BoxOptimiser::Place> places) {
    std::vector<std::optional<Study>> designs(places.size());
    std::vector<double> sums(places.size());
    std::vector<Errand> errands;
    std::vector<std::size_t> owners;
    for (std::size_t i = 0; i < places.size(); ++i) {
      try {
        designs[i] = with_controller(study_, settings_at(places[i]));
      } catch (const InputError&) {
        sums[i] =
            std::numeric_limits<double>::max();  // such as weights with no stabilising solution
        continue;
      }
      sums[i] = departure_loss(places[i]);
      for (std::size_t scenario = 0; scenario < cases_.size(); ++scenario)
        errands.push_back({&*designs[i], &request_.scenarios[scenario], cases_[scenario]});
      owners.resize(errands.size(), i);
    }
    const auto runs = evaluator_.run(errands, Evaluator::Way::explore);
    std::map<std::size_t, BrokenGates> broken;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      for (const Run& run : runs[i]) {
        sums[owners[i]] += case_loss(run.verdict);
        note_broken(run, broken[owners[i]]);
      }
    }
    for (auto& [owner, gates] : broken) tried_.push_back(std::move(gates));
    return sums;
  }

  std::vector<Setting> optimise(int round) {
    std::vector<Setting> found = result_.designs[result_.best].controller;
    BoxOptimiser::Place centre(found.size());
    for (std::size_t i = 0; i < found.size(); ++i)
      centre[i] = Scale(request_.keys[i].bounds).fraction(found[i].value);
    BoxOptimiser optimiser(centre, 0.25 / std::sqrt(round),
                           derive_seed(study_.seed + static_cast<unsigned>(round), "designs"));
    double least = std::numeric_limits<double>::max();
    for (int generation = 0; generation < effort_.generations_a_round; ++generation) {
      const auto places = optimiser.ask(effort_.designs_a_generation);
      const std::vector<double> costs = losses(places);
      optimiser.tell(places, costs);
      const std::size_t first = ranked(costs).front();
      if (costs[first] < least) found = settings_at(places[first]);
      least = std::min(least, costs[first]);
    }
    return found;
  }

  void judge_on_fresh_robots() {
    const ConfigurationSet fresh = robots_for(study_, "fresh", request_.robots);
    const Study tuned = design(result_.best);
    Score before =
        score_design(study_, request_.scenarios, fresh, evaluator_, Evaluator::Way::complete);
    Score after =
        score_design(tuned, request_.scenarios, fresh, evaluator_, Evaluator::Way::complete);
    const auto doubted =
        std::span(before.failures).first(std::min(before.failures.size(), runs_confirmed));
    std::vector<Errand> errands;
    for (const HardCase& each : doubted) {
      for (const Study* study : {&study_, &tuned})
        errands.push_back({study, &request_.scenarios[each.scenario], {&each.robot, 1}});
    }
    const auto runs = evaluator_.run(errands, Evaluator::Way::confirm);
    result_.confirmed_runs = doubted.size();
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (runs[i][0].verdict.passed)
        ++(i % 2 == 0 ? result_.confirmed_before : result_.confirmed_after);
    }
    result_.confirmation = evaluator_.confirm(tuned, request_.scenarios, fresh, after.tally);
    const std::vector<Run> nominal =
        runs_of_robot(evaluator_.run(tuned, request_.scenarios, std::vector{tuned.nominal()},
                                     Evaluator::Way::complete),
                      0);
    result_.advice = describe_obstacles(tuned, request_, after, tried_, nominal);
    std::ranges::move(tolerance_advice(study_, fresh, after, nominal),
                      std::back_inserter(result_.advice));
    result_.before = std::move(before);
    result_.after = std::move(after);
  }

  Tuning& result_;
  const Study& study_;
  const TuneRequest& request_;
  Effort effort_ = effort_for(study_);
  Evaluator evaluator_;
  const std::function<void(const Tuning&)>& on_design_;
  ConfigurationSet training_;
  std::vector<std::vector<Configuration>> cases_;  // by scenario, newest first
  std::vector<BrokenGates> tried_;
  Score best_;
};

void check_keys(const Study& study, const std::vector<TunedKey>& keys) {
  if (keys.empty())
    throw InputError(study.controller_type() == "firmware"
                         ? "name the variables to tune under firmware.set, or on the Firmware page"
                         : "choose at least one controller key to tune");
  for (const auto& [index, bounds] : keys) {
    check_turnable(study, {true, index});
    const Parameter& parameter = study.model->controller[index];
    if (std::ranges::count(keys, index, &TunedKey::index) > 1)
      throw InputError("is chosen twice", std::string(parameter.key));
    if (!(bounds.low < bounds.high) || !parameter.valid.contains(bounds.low) ||
        !parameter.valid.contains(bounds.high)) {
      throw InputError(fmt::format("its bounds must rise, and lie from {:g} to {:g}",
                                   parameter.valid.low, parameter.valid.high),
                       std::string(parameter.key));
    }
  }
}

}  // namespace

TunedKey usual_bounds(const Study& study, std::size_t index) {
  const Parameter& parameter = study.model->controller[index];
  const double own = study.controller[index];
  // A slider that ends at its default ends at "no limit", which is no place to search.
  const double usual_high =
      parameter.slider.high == parameter.nominal ? own : parameter.slider.high;
  const auto [low, high] = std::minmax({parameter.slider.low, usual_high, own / 3, own * 3});
  return {index, {std::max(low, parameter.valid.low), std::min(high, parameter.valid.high)}};
}

std::vector<TunedKey> usual_tuned_keys(const Study& study) {
  std::vector<TunedKey> keys;
  for (const std::string_view key : study.model->get<Tunable>().gains) {
    const std::size_t index = study.model->controller.index(key);
    if (is_turnable(study, {true, index})) keys.push_back(usual_bounds(study, index));
  }
  return keys;
}

std::string Tuning::summary() const {
  if (!after) {
    return fmt::format(
        "Stopped. The best design so far passes {} of the {} robots that it was tuned on, against "
        "{} at the start. It has not been scored on fresh ones.",
        designs[best].passed, designs[best].robots, designs[0].passed);
  }
  if (!confirmation.holds())
    return fmt::format("No pass rate is claimed for {}, since {} disagrees with {}.",
                       best == 0 ? "the present design, which none beat" : "the best design",
                       confirmation.engine->name(), engines.exploring->name());
  if (best == 0)
    return fmt::format(
        "No design beat the present one, under which {} of {} fresh robots fail on the {} engine.",
        before->robots - before->passed, before->robots, engines.exploring->name());
  std::string text = fmt::format(
      "Of {} fresh robots on the {} engine, {} failed before and {} fail now.", after->robots,
      engines.exploring->name(), before->robots - before->passed, after->robots - after->passed);
  if (confirmed_runs > 0 && engines.confirming != engines.exploring) {
    text += fmt::format(" Of {} runs that failed, {} fails {} before and {} now.", confirmed_runs,
                        engines.confirming->name(), confirmed_runs - confirmed_before,
                        confirmed_runs - confirmed_after);
  }
  return text;
}

Tuning tune(std::shared_ptr<const Study> study, EnginePair engines, const TuneRequest& request,
            const AnalysisControl& control, const std::function<void(const Tuning&)>& on_design) {
  require_ranges(*study);
  check_keys(*study, request.keys);
  Tuning result;
  result.study = std::move(study);
  result.engines = engines;
  result.request = request;
  try {
    Tuner(result, control, on_design).run();
  } catch (const Stopped&) {
    result.was_stopped = true;
  }
  return result;
}

}  // namespace trundle
