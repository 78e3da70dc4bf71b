#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "core/analysis/caveats.h"
#include "core/analysis/descriptors.h"
#include "core/analysis/qualify/qualification_files.h"
#include "core/analysis/qualify/qualification_report.h"
#include "core/analysis/qualify/resumable.h"
#include "core/analysis/qualify/run_caveats.h"
#include "core/results/shards.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

constexpr Option shard_option{
    "--shard", "I/N",
    "Run only the I-th of N equal stretches of the robots, to be joined by merge"};
constexpr Option confidence_option = quantity_option(
    "--confidence", "95%", "Of the interval for the share of sampled robots that pass",
    Claim::confidence_parameter);
constexpr Option share_option =
    quantity_option("--share", "99%", "The share of passing robots that you would like to show",
                    Claim::share_parameter);
constexpr Option shard_folders{"DIR", "", "The folder of each shard, in any order",
                               Option::Kind::repeated};

QualificationPlan::Shard read_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  const double number = parse_number(text.substr(0, slash)).value_or(0);
  const double of =
      slash == std::string::npos ? 0 : parse_number(text.substr(slash + 1)).value_or(0);
  if (number < 1 || number > of || of > static_cast<double>(most_shards) ||
      number != std::floor(number) || of != std::floor(of)) {
    throw InputError(
        fmt::format("\"{}\" should be I/N, with I from 1 to N and N at most {}", text, most_shards),
        "--shard");
  }
  return {static_cast<std::size_t>(number), static_cast<std::size_t>(of)};
}

/// `files` has taken the runs as they came, if there is a folder.
Findings whole_findings(const Job& job, Qualification result,
                        const std::shared_ptr<QualificationFiles>& files) {
  const std::vector<std::string> caveats = run_caveats(result, job.control());
  Findings findings =
      findings_of(std::move(result), qualification_report,
                  [files](ResultFolder& folder, const Qualification& found) {
                    files ? files->finish(found) : save_qualification(folder, found);
                  });
  add_caveats(findings.report.caveats, caveats);
  return findings;
}

Findings run_shard(Job& job, QualificationPlan plan) {
  plan.shard = read_shard(job.arguments().text(shard_option));
  ResultFolder* folder = job.open_folder();
  if (folder == nullptr)
    throw InputError("needs --out, or there would be nothing to merge", "--shard");
  const auto record = shard_record(plan, !plan.extras.empty());
  plan.extras.clear();
  const auto files = std::make_shared<QualificationFiles>(*folder, plan);
  ResultFolder::Stream& journal = folder->open(journal_file);
  const auto keep = [&](const Configuration& robot, std::span<const Run> runs) {
    files->add(robot, runs);
    journal.write(journal_entry(runs));
  };
  const auto save = [files, record](ResultFolder& /*open*/, const Qualification& found) {
    files->finish_tables(found, record);
  };
  Resumable batch(job);
  return batch.noted(
      findings_of(batch.qualify(plan, {.on_configuration = keep}), qualification_report, save));
}

Findings run_qualification(Job& job) {
  const Arguments& arguments = job.arguments();
  QualificationPlan plan = job.matrix();
  plan.claim.confidence = arguments.quantity(confidence_option).value_or(plan.claim.confidence);
  plan.claim.share = arguments.quantity(share_option).value_or(plan.claim.share);
  if (arguments.has(shard_option)) return run_shard(job, plan);
  const auto files = open_files(job.open_folder(), plan);
  Resumable batch(job);
  return batch.noted(whole_findings(job, batch.qualify(plan, observer_of(files)), files));
}

Findings merge_shards(Job& job) {
  std::vector<std::filesystem::path> folders;
  for (const std::string& folder : job.arguments().list(shard_folders)) {
    std::error_code absent;
    if (equivalent(folders.emplace_back(path_from(folder)), job.out_path().value_or(""), absent))
      throw InputError("the results would replace this shard; choose another folder", {}, folder);
  }
  Shards shards(folders, job.all_engines(),
                [&](Study study) { return with_named_code(std::move(study), job.arguments()); });
  const QualificationPlan& plan = shards.plan();
  const std::string sets = fmt::format("{}", fmt::join(shards.instruction_sets(), ", "));
  if (shards.instruction_sets().size() > 1) {
    job.note(
        fmt::format("warning: the shards ran on different instruction sets ({}), so the last "
                    "digits differ from one machine's",
                    sets));
  }
  job.adopt(plan.study, *plan.engine);
  if (ResultFolder* folder = job.open_folder()) folder->set_instruction_set(sets);
  const auto files = open_files(job.open_folder(), plan);
  QualificationObserver observer = observer_of(files);
  observer.recall = std::bind_front(&Shards::recall, &shards);
  Qualification result = qualify(plan, {0, job.control().stop}, observer);
  if (!result.complete) throw Stopped();
  Findings findings = whole_findings(job, std::move(result), files);
  if (shards.are_unchecked()) {
    findings.report.caveats.emplace_back(
        "release 0.1 made these shards, and its journals do not say which robot each run is of; "
        "run the shards again before you rely on them");
  }
  return findings;
}

}  // namespace

Analysis qualify_analysis() {
  return {.name = "qualify",
          .summary = "Run every robot in every scenario, and judge them by the gates",
          .options = matrix_options({confidence_option, share_option, shard_option}),
          .run = run_qualification,
          .main_file = "report.html"};
}

Analysis merge_analysis() {
  return {.name = "merge",
          .summary = "Join the shards of a qualification",
          .options = {shard_folders, option::plugin, option::firmware, option::out, option::strict},
          .run = merge_shards,
          .main_file = "report.html"};
}

}  // namespace trundle
