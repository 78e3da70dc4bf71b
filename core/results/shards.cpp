#include "core/results/shards.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <map>
#include <memory>

#include "core/results/result_folder.h"
#include "core/results/verification.h"
#include "core/run/consent.h"
#include "core/study/format/configuration_table.h"
#include "core/study/format/study_reader.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

using Json = nlohmann::ordered_json;

Json shard_summary(const std::filesystem::path& folder) {
  const Verification checked = verify(folder, Verify::results_only);
  if (!checked.problems.empty()) throw InputError(checked.problems.front(), {}, path_text(folder));
  Json summary = read_summary(folder);
  if (!summary.contains("shard"))
    throw InputError("is not a shard; make one with qualify --shard I/N", {}, path_text(folder));
  const Json& shard = summary.at("shard");
  if (shard.at("number") < 1 || shard.at("number") > shard.at("of") || shard.at("of") > most_shards)
    throw InputError("does not say which shard it is", {}, path_text(folder));
  return summary;
}

QualificationPlan whole_plan(const std::vector<std::filesystem::path>& folders,
                             const std::map<std::size_t, Json>& summaries, const Engines& engines,
                             const std::function<Study(Study)>& trusting) {
  const Json& summary = summaries.begin()->second;
  Study read = load_study(path_text(folders.front() / study_copy_file));
  read.source.name = summary.at("study");
  const auto study = std::make_shared<const Study>(trusting(std::move(read)));
  if (awaits_consent(*study))
    throw InputError(
        "these shards ran your own code, so name it again with --firmware or --plugin");
  QualificationPlan plan = plan_qualification(
      study, engines.choose(*study->model, summary.at("engine").get<std::string>()));
  const Json& shard = summary.at("shard");
  if (!shard.at("extras").get<bool>()) plan.extras.clear();
  plan.claim = {shard.at("share"), shard.at("confidence")};
  plan.trusted = &engines.choose(*study->model);
  plan.scenarios.clear();
  for (const Json& name : shard.at("scenarios"))
    plan.scenarios.push_back(study->scenario(name.get<std::string>()));
  if (summary.contains("sampling")) {
    plan.configurations =
        ConfigurationSet(study, summary["sampling"].at("samples"),
                         draws_named(summary["sampling"].at("draws").get<std::string>()));
    return plan;
  }
  std::vector<Configuration> robots;
  for (const auto& [number, own] : summaries) {
    if (own.at("robots") == 0) continue;
    for (Configuration& robot :
         read_configurations(*study, folders[number - 1] / "configurations.csv"))
      robots.push_back(std::move(robot));
  }
  plan.configurations = ConfigurationSet(std::move(robots));
  return plan;
}

}  // namespace

Json shard_record(const QualificationPlan& plan, bool whole_has_extras) {
  Json record{{"number", plan.shard.number},      {"of", plan.shard.of},
              {"fingerprint", fingerprint(plan)}, {"extras", whole_has_extras},
              {"share", plan.claim.share},        {"confidence", plan.claim.confidence},
              {"journal_format", journal_format}};
  for (const Scenario& scenario : plan.scenarios) record["scenarios"].push_back(scenario.name);
  return {{"shard", record}};
}

Shards::Shards(const std::vector<std::filesystem::path>& folders, const Engines& engines,
               const std::function<Study(Study)>& trusting) {
  std::map<std::size_t, Json> summaries;
  const Json first = shard_summary(folders.front()).at("shard");
  folders_.resize(first.at("of"));
  format_ = first.value("journal_format", 1);
  for (const auto& folder : folders) {
    const Json summary = shard_summary(folder);
    const Json& own = summary.at("shard");
    const auto refuse = [&](const std::string& cause) {
      return InputError(cause, {}, path_text(folder));
    };
    if (own.at("fingerprint") != first.at("fingerprint") ||
        own.value("journal_format", 1) != format_) {
      throw refuse(
          fmt::format("is from different inputs than {}: the study, seed, robots, scenarios, "
                      "engine or version differ",
                      path_text(folders.front())));
    }
    if (own.at("of") != first.at("of"))
      throw refuse(fmt::format("is one of {} shards, but {} is one of {}", own.at("of").dump(),
                               path_text(folders.front()), folders_.size()));
    const std::size_t number = own.at("number");
    if (!summaries.emplace(number, summary).second)
      throw refuse(fmt::format("shard {} is repeated; it is also in {}", number,
                               path_text(folders_.at(number - 1))));
    folders_.at(number - 1) = folder;
    if (summary.contains("instruction_set"))
      instruction_sets_.insert(summary["instruction_set"].get<std::string>());
  }
  std::vector<std::size_t> missing;
  for (std::size_t number = 1; number <= folders_.size() && missing.size() < 20; ++number) {
    if (!summaries.contains(number)) missing.push_back(number);
  }
  if (!missing.empty())
    throw InputError(fmt::format("{} of {} shards are missing: {}",
                                 folders_.size() - summaries.size(), folders_.size(),
                                 fmt::join(missing, ", ")));
  plan_ = whole_plan(folders_, summaries, engines, trusting);
  if (format_ > journal_format || fingerprint(plan_) != first.at("fingerprint").get<std::string>())
    throw InputError(
        plan_.study->runs_own_code()
            ? "these shards were made with another build of your code, or another version of "
              "Trundle"
            : "these shards were made by another version of Trundle; merge them with that one");
}

std::vector<Run> Shards::recall(const Configuration& robot) {
  for (;;) {
    if (auto runs = journal_ ? journal_->next(robot) : std::vector<Run>(); !runs.empty())
      return runs;
    if (next_folder_ == folders_.size())
      throw InputError(fmt::format("no shard holds {}", robot.name));
    journal_.emplace(folders_[next_folder_++] / journal_file, plan_, format_);
  }
}

}  // namespace trundle
