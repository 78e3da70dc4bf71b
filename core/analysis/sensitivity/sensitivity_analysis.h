#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/sensitivity/sensitivity.h"

namespace trundle {

/// By `sensitivity_outputs`.
std::vector<Choice> output_choices(const Study& study);

namespace option {
inline constexpr Option sensitivity_metric =
    listed({"--metric", "NAME",
            "The metric or gate to print (default: the tightest margin); the file has all"},
           "Metric", output_choices);
inline constexpr Option base_samples =
    count_option("--samples", "Samples", 1024, {16, 16'384},
                 "Base samples; each takes two runs more than there are ranges (default: 1024)");
}  // namespace option

class Shards;
/// The whole analysis. With `merged` shards it recalls their runs, and only confirms some.
Findings sensitivity_findings(Job& job, Shards* merged);

/// The study's ranges, by their total index for `output`, greatest first.
std::vector<std::size_t> ranges_by_effect(const Sensitivity& found, std::size_t output);
/// "41 % (35 to 48)"
std::string describe_estimate(const Estimate& index);

/// An item is a range.
Plot indices_plot(const Sensitivity& found, std::size_t output);
/// The range `up`, or else the output, against the range `across`. An item is a robot.
Plot scatter_plot(const Sensitivity& found, std::size_t output, std::size_t across,
                  std::optional<std::size_t> up);

Report sensitivity_report(const Sensitivity& found, std::size_t output);

}  // namespace trundle
