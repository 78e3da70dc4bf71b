#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/effort.h"
#include "core/analysis/tune/tuning.h"

namespace trundle {

namespace option {
inline constexpr Option tuned_keys{
    "--vary", "KEY[=LOW,HIGH]",
    "A controller key to tune, and its bounds; may be repeated (default: the gains)",
    Option::Kind::repeated};
inline constexpr Option tuning_rounds =
    usually(count_option("--rounds", "Rounds", 6, {1, 100},
                         "The most rounds of finding hard robots and fitting to them (default: 6, "
                         "or 2 for a firmware or Python)"),
            [](const Study& study) { return effort_for(study).rounds; });
inline constexpr Option tuning_robots = usually(
    count_option("--samples", "Robots", 2000, {16, 100'000},
                 "Robots that score each design (default: 2000, or 16 for a firmware or Python)"),
    [](const Study& study) { return effort_for(study).scoring_robots; });
}  // namespace option

/// The same analysis, of `keys` in place of those that --vary names.
Findings tune_keys(Job& job, std::vector<TunedKey> keys);

/// A row for each design, with the one at `best` marked.
Table designs_table(const Model& model, std::span<const Design> designs,
                    std::optional<std::size_t> best = {});
/// The fresh robots that fail, in all and by gate, before and after.
Plot before_and_after_plot(const Tuning& tuning);

}  // namespace trundle
