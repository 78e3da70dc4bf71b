#include <fmt/format.h>

#include "core/analysis/linear/linear_analysis.h"
#include "core/analysis/qualify/qualification_report.h"
#include "core/report/words.h"
#include "core/study/input_error.h"

namespace trundle {

void add_stability_margins(Report& report, const QualificationPlan& plan) {
  const Study& study = *plan.study;
  report.add(Heading{"Stability margins"});
  if (study.runs_own_code()) {
    report.say(
        "Those of your own code take runs of their own to measure. Linear analysis does that, as "
        "do the gates gain_margin, phase_margin and delay_margin.",
        Paragraph::Tone::muted);
    return;
  }
  try {
    const Linear linear =
        find_linear(plan.study, operating_points(study).front(), study.nominal(),
                    ConfigurationSet(plan.configurations.slice(0, usual_linear_robots)))
            .value();
    report.say(fmt::format("From the loop linearised {}. They count in the verdict only through "
                           "the gates gain_margin, phase_margin and delay_margin.",
                           linear.point),
               Paragraph::Tone::muted);
    for (const std::string& sentence : linear.diagnosis) report.say(sentence);
    for (std::size_t loop = 0; loop < linear.worst.size(); ++loop) {
      if (linear.responses[loop].loop.empty()) continue;
      Table table = margins_table(linear, loop);
      table.title = capitalised(study.model->dynamics->loops[loop].name) + " loop";
      report.add(std::move(table));
    }
    for (const std::string& caveat : linear_caveats(linear))
      report.say(as_sentence(caveat), Paragraph::Tone::muted);
  } catch (const InputError& error) {
    report.say(fmt::format("There are none: {}.", error.what()), Paragraph::Tone::muted);
  }
}

}  // namespace trundle
