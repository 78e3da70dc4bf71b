#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/analysis/descriptors.h"
#include "core/analysis/qualify/merged_qualification.h"
#include "core/analysis/sensitivity/sensitivity_analysis.h"
#include "core/analysis/shards/kept_batch.h"
#include "core/analysis/sweep/sweep_analysis.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

constexpr Option shard_folders{"DIR", "", "The folder of each shard, in any order",
                               Option::Kind::repeated};

std::vector<std::filesystem::path> named_folders(const Job& job) {
  std::vector<std::filesystem::path> folders;
  for (const std::string& folder : job.arguments().list(shard_folders)) {
    std::error_code absent;
    if (equivalent(folders.emplace_back(path_from(folder)), job.out_path().value_or(""), absent))
      throw InputError("the results would replace this shard; choose another folder", {}, folder);
  }
  return folders;
}

/// Does the shards' own job again, whole, with their runs recalled.
Findings replayed(const Job& job, Shards& shards, const Analysis& analysis,
                  Findings (*work)(Job&, Shards*)) {
  Job whole(analysis, arguments_of(shards, analysis), {job.all_engines(), {0, job.control().stop}},
            shards.study());
  return whole.perform([&](Job& own) { return work(own, &shards); });
}

Findings merged_findings(Job& job, Shards& shards) {
  const std::string command = shards.summary().at("command");
  if (command == "sweep") return replayed(job, shards, sweep_analysis(), sweep_findings);
  if (command == "sensitivity")
    return replayed(job, shards, sensitivity_analysis(), sensitivity_findings);
  return merge_qualification(job, shards);
}

Findings merge_shards(Job& job) {
  const std::vector<std::filesystem::path> folders = named_folders(job);
  try {
    Shards shards(folders,
                  [&](Study study) { return with_named_code(std::move(study), job.arguments()); });
    const std::string sets = fmt::format("{}", fmt::join(shards.instruction_sets(), ", "));
    if (shards.instruction_sets().size() > 1) {
      job.note(fmt::format("the shards ran on different instruction sets ({}), so the last "
                           "digits differ from one machine's",
                           sets),
               Note::Kind::warning);
    }
    const std::string engine = shards.summary().at("engine");
    job.adopt(shards.study(), job.all_engines().choose(*shards.study()->model, engine));
    Findings findings = merged_findings(job, shards);
    if (ResultFolder* folder = job.open_folder()) folder->set_instruction_set(sets);
    return findings;
  } catch (const nlohmann::json::exception&) {
    throw InputError(fmt::format("the {} of a shard is damaged", summary_file));
  }
}

}  // namespace

Analysis merge_analysis() {
  return {.name = "merge",
          .summary = "Join the shards of a qualification, a sweep or a sensitivity analysis",
          .options = {shard_folders, option::plugin, option::firmware, option::out, option::strict},
          .run = merge_shards,
          .main_file = "report.html"};
}

}  // namespace trundle
