#include "core/run/confirmation.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <set>

#include "core/study/firmware/replaced_keys.h"
#include "core/study/names.h"
#include "core/study/reach.h"

namespace trundle {
namespace {

/// Verdicts in a row that must agree, in the tightest scenario and after any that differs.
constexpr std::size_t agreements_wanted = 3;

/// Calls of one kind, closest first. Those before `doubted` are in doubt, and the next `trying` are
/// to be rerun.
struct Ladder {
  std::vector<CloseCall> calls;
  bool is_of_passes = true;
  std::size_t trying = 1;
  std::size_t doubted = 0;

  std::span<const CloseCall> next() const {
    return std::span(calls).subspan(doubted, std::min(trying, calls.size() - doubted));
  }
};

class Confirmer {
 public:
  Confirmer(const JudgedSample& sample, const Engine& trusted)
      : sample_(sample), result_{&trusted} {
    for (const CloseCalls& scenario : sample.tally.doubts.passes) {
      if (auto calls = scenario.closest_first(); !calls.empty())
        ladders_.push_back({std::move(calls)});
    }
    std::ranges::sort(ladders_, {}, [](const Ladder& each) { return each.calls.front(); });
    if (!ladders_.empty()) ladders_.front().trying = agreements_wanted;
    ladders_.push_back({sample.tally.doubts.failures.closest_first(), false, agreements_wanted});
  }

  std::optional<Confirmation> run(const BatchControl& control) {
    while (result_.holds() && std::ranges::any_of(ladders_, &Ladder::trying)) {
      rerun_next({control.jobs, control.stop});
      if (control.stop.stop_requested()) return std::nullopt;
      for (Ladder& ladder : ladders_) climb(ladder);
      weigh_doubts();
    }
    return result_;
  }

 private:
  void rerun_next(const BatchControl& control) {
    std::vector<std::pair<CloseCall, Run*>> wanted;
    for (const Ladder& ladder : ladders_) {
      for (const CloseCall& call : ladder.next()) {
        if (const auto [place, is_new] = reruns_.try_emplace(call); is_new)
          wanted.emplace_back(call, &place->second);
      }
    }
    run_parallel(wanted.size(), control, [&](std::size_t i) {
      const CloseCall& call = wanted[i].first;
      auto again = result_.engine->run(sample_.study, sample_.scenarios[call.scenario],
                                       sample_.robots[sample_.first_robot + call.robot],
                                       {.stop = control.stop});
      if (again) *wanted[i].second = std::move(again->run);
    });
    result_.runs = reruns_.size();
  }

  /// Past the last verdict that differs, in ever longer strides.
  void climb(Ladder& ladder) {
    std::size_t past = 0;
    for (std::size_t rank = ladder.doubted; const CloseCall& call : ladder.next()) {
      ++rank;
      if (reruns_.at(call).verdict.passed == ladder.is_of_passes) continue;
      past = rank;
      ++result_.differing;
      if (example_ == nullptr || (example_->verdict.passed && ladder.is_of_passes))
        example_ = &reruns_.at(call);
    }
    ladder.trying = past == 0 ? 0 : agreements_wanted;
    if (past > 0)
      ladder.doubted =
          std::min(past > 2 * agreements_wanted ? 2 * past : past, ladder.calls.size());
  }

  /// Two engines always part over a few robots at the edge of a gate. That is no disagreement while
  /// they are few beside those on either side of it, unless they spoil a clean sheet. A wrong
  /// failure only makes a claim too modest, so more of those are let by.
  void weigh_doubts() {
    std::set<std::size_t> passes;
    bool is_endless = false;
    for (const Ladder& ladder : ladders_) {
      is_endless = is_endless || ladder.doubted == CloseCalls::most_kept;
      for (std::size_t i = 0; ladder.is_of_passes && i < ladder.doubted; ++i)
        passes.insert(ladder.calls[i].robot);
    }
    result_.doubted_passes = passes.size();
    result_.doubted_failures = ladders_.back().doubted;
    const Tally& tally = sample_.tally;
    const std::size_t few_passes =
        tally.robots_failed() == 0
            ? 0
            : std::min(tally.robots_passed / 2,
                       std::max(tally.robots_failed() / 2, 2 * agreements_wanted));
    const std::size_t few_failures =
        std::max({std::min(tally.robots_passed, tally.robots_failed()) / 2, tally.robots / 10,
                  agreements_wanted});
    if (is_endless || result_.doubted_passes > few_passes ||
        result_.doubted_failures > few_failures)
      result_.caveat = disagreement();
  }

  std::string disagreement() const {
    const Run& run = *example_;
    const auto scenario = std::ranges::find(sample_.scenarios, run.scenario, &Scenario::name);
    const std::string fate =
        run.verdict.passed
            ? "passes"
            : fmt::format("fails {} ({})", failed_gate_names(*sample_.study.model, run),
                          explain_in_a_line(sample_.study, *scenario, run));
    return fmt::format(
        "{0} disagrees with {1} on {2} of the {3} tightest runs, so no share of passing robots is "
        "claimed. On {0}, {4} in {5} {6}. Only the {0} engine can judge this study (--engine {0}).",
        result_.engine->name(), sample_.engine.name(), result_.differing, result_.runs,
        run.configuration, run.scenario, fate);
  }

  const JudgedSample& sample_;
  Confirmation result_;
  std::vector<Ladder> ladders_;  // of each scenario's passes, then of the failures
  std::map<CloseCall, Run> reruns_;
  const Run* example_ = nullptr;  // that differs; a failure, if any does
};

std::string ignored_ranges(const JudgedSample& sample) {
  std::vector<std::string> keys;
  std::string_view culprit = sample.engine.name();
  for (const Range& range : sample.study.ranges) {
    if (why_ignored(sample.study, sample.engine.name(), range.index).empty() ||
        is_replaced_by_firmware(sample.study, range.index))
      continue;
    keys.emplace_back(sample.study.model->robot[range.index].key);
    if (!why_ignored(sample.study, {}, range.index).empty()) culprit = "every run";
  }
  if (keys.empty()) return {};
  return fmt::format("{} ignores the range{} of {}", culprit, keys.size() == 1 ? "" : "s",
                     joined_with_and(keys));
}

}  // namespace

std::string Confirmation::why_no_claim() const {
  return holds() ? ignored : fmt::format("{} disagrees", engine->name());
}

std::string Confirmation::note() const {
  if (runs == 0 || !holds()) return {};
  const std::string check =
      fmt::format("The {} engine repeated the runs nearest to a gate ({})", engine->name(), runs);
  if (differing == 0) return check + ", and agrees.";
  return fmt::format(
      "{}, and gave {} of them the other verdict. So {} of the passing robots and {} of the "
      "failing ones are in doubt.",
      check, differing, doubted_passes, doubted_failures);
}

std::string Confirmation::dissent() const { return holds() ? "" : ", but " + why_no_claim(); }

void Confirmation::add_caveat_to(std::vector<std::string>& caveats) const {
  if (!holds()) caveats.push_back(caveat);
}

void Confirmation::add_to_summary(nlohmann::ordered_json& summary) const {
  if (engine == nullptr) return;
  summary["confirmation"] = {{"engine", engine->name()},
                             {"holds", holds()},
                             {"runs", runs},
                             {"differing", differing},
                             {"doubted_passes", doubted_passes},
                             {"doubted_failures", doubted_failures}};
}

std::optional<Confirmation> confirm(const JudgedSample& sample, const Engine& trusted,
                                    const BatchControl& control) {
  auto found = &sample.engine == &trusted ? std::optional(Confirmation())
                                          : Confirmer(sample, trusted).run(control);
  if (found) found->ignored = ignored_ranges(sample);
  return found;
}

}  // namespace trundle
