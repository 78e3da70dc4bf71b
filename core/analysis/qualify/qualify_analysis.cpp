#include <nlohmann/json.hpp>

#include "core/analysis/caveats.h"
#include "core/analysis/descriptors.h"
#include "core/analysis/qualify/merged_qualification.h"
#include "core/analysis/qualify/qualification_report.h"
#include "core/analysis/qualify/resumable.h"
#include "core/analysis/qualify/run_caveats.h"
#include "core/analysis/shards/kept_batch.h"

namespace trundle {
namespace {

constexpr Option confidence_option = quantity_option(
    "--confidence", "95%", "Of the interval for the share of sampled robots that pass",
    Claim::confidence_parameter);
constexpr Option share_option =
    quantity_option("--share", "99%", "The share of passing robots that you would like to show",
                    Claim::share_parameter);

Findings run_shard(Job& job, QualificationPlan plan) {
  plan.shard = chosen_shard(job);
  const auto record = qualification_shard_record(plan);
  plan.extras.clear();
  const auto files = open_files(job.open_folder(), plan);
  const auto save = [files, record](ResultFolder& /*open*/, const Qualification& found) {
    files->finish_tables(found, record);
  };
  Resumable batch(job);
  return batch.noted(
      findings_of(batch.qualify(plan, observer_of(files)), qualification_report, save));
}

Findings run_qualification(Job& job) {
  const Arguments& arguments = job.arguments();
  QualificationPlan plan = job.matrix();
  plan.claim.confidence = arguments.quantity(confidence_option).value_or(plan.claim.confidence);
  plan.claim.share = arguments.quantity(share_option).value_or(plan.claim.share);
  if (arguments.has(option::shard)) return run_shard(job, plan);
  const auto files = open_files(job.open_folder(), plan);
  Resumable batch(job);
  return batch.noted(whole_findings(job, batch.qualify(plan, observer_of(files)), files));
}

}  // namespace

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

Analysis qualify_analysis() {
  return {.name = "qualify",
          .summary = "Run every robot in every scenario, and judge them by the gates",
          .options = matrix_options({confidence_option, share_option, option::shard}),
          .run = run_qualification,
          .main_file = "report.html"};
}

}  // namespace trundle
