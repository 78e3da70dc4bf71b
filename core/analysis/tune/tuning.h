#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "core/analysis/tune/designs.h"
#include "core/analysis/tune/score.h"

namespace trundle {

/// A controller key that tuning may move, and how far.
struct TunedKey {
  std::size_t index = 0;
  Span bounds;
};

/// Its slider's span, widened to hold the present value.
TunedKey usual_bounds(const Study& study, std::size_t index);
/// The gains or weights that the study's type of controller has.
std::vector<TunedKey> usual_tuned_keys(const Study& study);

struct TuneRequest {
  std::vector<TunedKey> keys;
  std::vector<Scenario> scenarios;
  int rounds = 0;  ///< the most; from halfway it ends once they level off
  /// That score each round's design. As many fresh ones score the result.
  std::size_t robots = 0;
  /// Off, it drops no design and skips no run, which shows what that saves and what it loses.
  bool spares_runs = true;
};

struct Tuning {
  std::shared_ptr<const Study> study;  ///< as it was
  EnginePair engines;
  TuneRequest request;
  std::vector<Design> designs;  ///< the study's own, then each round's, scored on the same robots
  std::size_t best = 0;
  bool was_stopped = false;
  std::size_t runs_skipped = 0;  ///< in scoring `designs`

  /// On robots that the optimiser never saw. Nothing if it was stopped.
  std::optional<Score> before;
  std::optional<Score> after;
  /// Of the fresh runs that were worst before, how many pass on the confirming engine before and
  /// after.
  std::size_t confirmed_runs = 0;
  std::size_t confirmed_before = 0;
  std::size_t confirmed_after = 0;
  Confirmation confirmation;        ///< of `after`
  std::vector<std::string> advice;  ///< on what gains did not cure
  std::vector<std::string> side_effects;

  bool has_ended() const { return was_stopped || after.has_value(); }
  /// It must have ended, with a design.
  std::string summary() const;
  /// Why there are fewer designs than rounds. Empty unless it levelled off.
  std::string early_end() const;
};

/// Moves the keys for the best pass rate, and then the best worst margin. Gates and ranges stay as
/// they are. If stopped, it gives the best so far. `on_design` sees it as each design is scored.
/// Throws InputError if there are no ranges or keys, or a key cannot be tuned within its bounds.
Tuning tune(std::shared_ptr<const Study> study, EnginePair engines, const TuneRequest& request,
            const AnalysisControl& control, const std::function<void(const Tuning&)>& on_design);

}  // namespace trundle
