#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/descriptors.h"
#include "core/analysis/job.h"
#include "core/analysis/verify/rerun.h"
#include "core/files/files.h"
#include "core/results/model_revision.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

constexpr Option saved_folder{"DIR", "", "A folder of saved results"};
constexpr Option rerun_option{"--rerun", "", "Also compute runs.csv again, and compare",
                              Option::Kind::flag};

Report verification_report(const Verification& found) {
  const bool matches = found.problems.empty();
  Report report{.summary = matches ? "The results match their inputs."
                                   : "The results do not match their inputs.",
                .status = status_of(matches)};
  Table table{"checks", {{"outcome", ""}, {"check", ""}}};
  for (const auto& [outcome, checks] :
       {std::pair{"ok", &found.intact}, {"note", &found.notes}, {"FAILED", &found.problems}}) {
    for (const std::string& check : *checks) table.add({outcome, check});
  }
  report.add(std::move(table));
  return report;
}

Likeness computed_again(Job& job, const Verification& found, std::optional<Timing> timing = {}) {
  const Arguments& arguments = job.arguments();
  return job.finished(reproduces(path_from(arguments.text(saved_folder)), found,
                                 {arguments, timing}, job.all_engines(), job.control()));
}

/// For results of an earlier model that differ from today's. Only its timing can be brought back.
/// Returns a summary.
std::string judge_earlier_model(Job& job, Likeness today, Verification& found) {
  found.notes.push_back(
      fmt::format("the model has been corrected since these results were made: {}",
                  fmt::join(std::span(model_corrections).subspan(found.model_revision), "; ")));
  const Likeness before =
      found.model_revision == 0 ? computed_again(job, found, Timing::published) : today;
  if (before <= Likeness::close) {
    found.intact.emplace_back("runs.csv, computed again with timing = \"published\"");
  } else if (std::min(before, today) == Likeness::other_figures) {
    found.notes.emplace_back(
        "the verdicts in runs.csv were computed again, but its figures cannot be confirmed");
  } else {
    found.problems.emplace_back("the verdicts in runs.csv cannot be confirmed by this build");
  }
  return fmt::format(
      "The files are intact, but the model has been corrected since, and now gives {}. Run the "
      "study again.",
      today == Likeness::different ? "other verdicts" : "the same verdicts with other figures");
}

/// Returns a summary, if the usual one would mislead.
std::optional<std::string> rerun(Job& job, Verification& found) {
  if (found.scenarios.empty())
    throw InputError("works on the results of run and qualify", "--rerun");
  const Likeness likeness = computed_again(job, found);
  if (likeness == Likeness::identical) {
    found.intact.emplace_back("runs.csv, computed again");
  } else if (likeness == Likeness::close) {
    found.notes.emplace_back(
        "runs.csv, computed again, has the same verdicts, and figures within 1 % or 0.005 of the "
        "saved ones, but not to the last digit, as when another build made them");
  } else if (found.model_revision < model_revision) {
    return judge_earlier_model(job, likeness, found);
  } else if (found.model_revision > model_revision) {
    found.problems.emplace_back(
        "runs.csv is not what this build, with its earlier model, computes");
    return "The files are intact, but a newer Trundle made them; compute them again with that one.";
  } else {
    found.problems.push_back(
        "runs.csv is not what this build computes from the saved inputs" +
        (found.instruction_set.empty()
             ? ""
             : "; it was made with the instruction set " + found.instruction_set));
  }
  return std::nullopt;
}

Findings verify_folder(Job& job) {
  Verification found = verify(path_from(job.arguments().text(saved_folder)));
  const bool reruns = job.arguments().has(rerun_option) && found.problems.empty();
  const auto summary = reruns ? rerun(job, found) : std::nullopt;
  Report report = verification_report(found);
  if (summary) report.summary = *summary;
  return {std::move(report), nullptr, std::make_shared<const Verification>(found)};
}

}  // namespace

Analysis verify_analysis() {
  return {.name = "verify",
          .summary = "Check saved results against their inputs",
          .options = {saved_folder, rerun_option, option::plugin, option::firmware},
          .run = verify_folder};
}

}  // namespace trundle
