#include "core/analysis/tune/tuning.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>
#include <utility>

#include "core/analysis/effort.h"
#include "core/analysis/tune/hard_cases.h"
#include "core/analysis/tune/obstacles.h"
#include "core/analysis/tune/race.h"
#include "core/analysis/tune/side_effects.h"
#include "core/analysis/tune/stability_check.h"
#include "core/math/box_optimiser.h"
#include "core/math/seed.h"
#include "core/study/capabilities.h"
#include "core/study/input_error.h"
#include "core/study/knob.h"

namespace trundle {
namespace {

constexpr std::size_t runs_confirmed = 16;
/// More than any runs can cost.
constexpr double loss_of_instability = 1e9;
/// A later round ends after so many generations that cut the loss by less than this share.
constexpr int patience = 2;
constexpr double least_gain = 0.03;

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
        surveyor_(study_, request_.scenarios, training_, evaluator_, request_.spares_runs),
        cases_(training_, request_.scenarios.size(), effort_.cases_a_scenario) {}

  void run() {
    std::vector<Setting> own;
    own.reserve(request_.keys.size());
    for (const TunedKey& key : request_.keys)
      own.push_back({key.index, study_.controller[key.index]});
    announce("Scoring the present design", 0);
    try_design("start", own);
    for (int round = 1; round <= request_.rounds; ++round) {
      const std::size_t had_failed = failures_of(result_.best);
      announce(fmt::format("Round {} of {}", round, request_.rounds), round);
      try_design(fmt::format("round-{}", round), optimise(round));
      if (request_.spares_runs && 2 * round >= request_.rounds && has_levelled_off(had_failed))
        break;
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

  std::size_t failures_of(std::size_t index) const {
    return training_.size() - result_.designs[index].passed;
  }
  /// Most failures are cured, and the last round cured under a third of those that it met.
  bool has_levelled_off(std::size_t had_failed) const {
    const std::size_t left = failures_of(result_.best);
    return 2 * left < failures_of(0) && 3 * left > 2 * had_failed;
  }

  /// Robots worse than any that chance gives. The first design meets the most, since nothing is
  /// known yet of where the failures are.
  std::vector<Configuration> corner_robots() const {
    const std::size_t designs = result_.designs.size();
    BoxOptimiser draws(std::vector(study_.ranges.size(), 0.5), 1,
                       derive_seed(study_.seed + designs, "corners"));
    std::vector<Configuration> robots;
    for (const auto& place : draws.ask(effort_.counterexample_robots / (designs == 0 ? 1 : 4)))
      robots.push_back({"worst", study_.robot_at(place)});
    return robots;
  }

  void try_design(std::string name, const std::vector<Setting>& settings) {
    const Survey survey = surveyor_.survey(with_controller(study_, settings), corner_robots());
    result_.designs.push_back({std::move(name), settings, training_.size(), survey.passed,
                               survey.worst_margin, survey.unjudged});
    result_.runs_skipped += survey.runs_skipped;
    const Design& best = result_.designs[result_.best];
    if (std::pair(survey.passed, survey.worst_margin) > std::pair(best.passed, best.worst_margin))
      result_.best = result_.designs.size() - 1;
    cases_.take(survey);
    on_design_(result_);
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

  /// The nominal robot, and then the newest hard case of each scenario.
  std::vector<Configuration> likely_witnesses() const {
    std::vector robots{study_.nominal()};
    for (const auto& cases : cases_.by_scenario()) {
      if (!cases.empty()) robots.push_back(cases.front());
    }
    return robots;
  }

  std::vector<double> losses(std::span<const BoxOptimiser::Place> places, Race& race,
                             const StabilityCheck& stability) {
    // In the first generation all finish, so that the obstacles are told from varied designs.
    const bool drops = request_.spares_runs && !tried_.empty();
    std::vector<std::optional<Study>> designs(places.size());
    std::vector<double> sums(places.size());
    std::vector<Entrant> entrants;
    std::vector<std::size_t> owners;
    for (std::size_t i = 0; i < places.size(); ++i) {
      try {
        designs[i] = with_controller(study_, settings_at(places[i]));
      } catch (const InputError&) {
        sums[i] =
            std::numeric_limits<double>::max();  // such as weights with no stabilising solution
        continue;
      }
      if (const auto growth = drops ? stability.growth_under(*designs[i]) : std::nullopt) {
        sums[i] = loss_of_instability + *growth;
        continue;
      }
      entrants.push_back({&*designs[i], departure_loss(places[i])});
      owners.push_back(i);
    }
    race.run(entrants, drops ? BoxOptimiser::elite_of(places.size()) : places.size());
    for (std::size_t i = 0; i < entrants.size(); ++i) {
      sums[owners[i]] = entrants[i].loss;
      if (race.has_finished(entrants[i])) tried_.push_back(std::move(entrants[i].broken));
    }
    return sums;
  }

  /// A cure may break a scenario that the hard cases leave out. Such failures then join them.
  bool breaks_other_scenarios(const Study& design) {
    return request_.scenarios.size() > 1 && cases_.take_surprises(surveyor_.glance(design));
  }

  std::vector<Setting> optimise(int round) {
    const Study leader = design(result_.best);
    std::optional<Race> race(std::in_place, request_.scenarios, cases_.by_scenario(), leader,
                             evaluator_);
    const StabilityCheck stability(leader, likely_witnesses());
    std::vector<Setting> found = result_.designs[result_.best].controller;
    BoxOptimiser::Place centre(found.size());
    for (std::size_t i = 0; i < found.size(); ++i)
      centre[i] = Scale(request_.keys[i].bounds).fraction(found[i].value);
    BoxOptimiser optimiser(centre, 0.25 / std::sqrt(round),
                           derive_seed(study_.seed + static_cast<unsigned>(round), "designs"));
    double least = loss_of_instability;
    int last_gain = 0;  // the generation that made it
    for (int generation = 0; generation < effort_.generations_a_round; ++generation) {
      const auto places = optimiser.ask(effort_.designs_a_generation);
      const std::vector<double> costs = losses(places, *race, stability);
      optimiser.tell(places, costs);
      const std::size_t first = ranked(costs).front();
      if (costs[first] < least) found = settings_at(places[first]);
      if (costs[first] < (1 - least_gain) * least) last_gain = generation;
      least = std::min(least, costs[first]);
      if (request_.spares_runs && round > 1 && generation - last_gain == patience) break;
      if (generation % 2 == 0 || generation + 1 == effort_.generations_a_round) continue;
      if (const Study so_far = with_controller(study_, found); breaks_other_scenarios(so_far)) {
        race.emplace(request_.scenarios, cases_.by_scenario(), so_far, evaluator_);
        least = loss_of_instability;  // losses on the old cases no longer compare
      }
    }
    return found;
  }

  void judge_on_fresh_robots() {
    const ConfigurationSet fresh = robots_for(study_, "fresh", request_.robots);
    const Study tuned = design(result_.best);
    Score before = score_design(study_, request_.scenarios, fresh, evaluator_);
    Score after =
        result_.best == 0 ? before : score_design(tuned, request_.scenarios, fresh, evaluator_);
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
    if (result_.best != 0) result_.side_effects = side_effects(study_, before, tuned, after);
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
  Surveyor surveyor_;
  HardCases cases_;
  std::vector<BrokenGates> tried_;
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

std::string Tuning::early_end() const {
  if (!after || std::cmp_greater(designs.size(), request.rounds)) return {};
  return fmt::format(
      "Tuning levelled off, so it ended after {} of its {} rounds. It always makes half of those "
      "that you ask for.",
      designs.size() - 1, request.rounds);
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
