#include "core/analysis/qualify/merged_qualification.h"

#include <nlohmann/json.hpp>

#include "core/results/verification.h"

namespace trundle {
namespace {

QualificationPlan whole_plan(const Job& job, const Shards& shards) {
  const auto& study = shards.study();
  const auto& summary = shards.summary();
  const auto& shard = summary.at("shard");
  QualificationPlan plan = plan_qualification(study, job.engine());
  if (!shard.at("extras").get<bool>()) plan.extras.clear();
  plan.claim = {shard.at("share"), shard.at("confidence")};
  plan.trusted = job.engines().confirming;
  plan.scenarios.clear();
  for (const auto& name : shard.at("scenarios"))
    plan.scenarios.push_back(study->scenario(name.get<std::string>()));
  if (summary.contains("sampling")) {
    plan.configurations =
        ConfigurationSet(study, summary["sampling"].at("samples"),
                         draws_named(summary["sampling"].at("draws").get<std::string>()));
    return plan;
  }
  std::vector<Configuration> robots;
  for (const auto& folder : shards.folders()) {
    if (read_summary(folder).at("robots") == 0) continue;
    for (Configuration& robot : read_configurations(*study, folder / "configurations.csv"))
      robots.push_back(std::move(robot));
  }
  plan.configurations = ConfigurationSet(std::move(robots));
  return plan;
}

}  // namespace

nlohmann::ordered_json qualification_shard_record(const QualificationPlan& plan) {
  nlohmann::ordered_json own{{"extras", !plan.extras.empty()},
                             {"share", plan.claim.share},
                             {"confidence", plan.claim.confidence}};
  for (const Scenario& scenario : plan.scenarios) own["scenarios"].push_back(scenario.name);
  return shard_record(BatchIdentity(plan), own);
}

Findings merge_qualification(Job& job, Shards& shards) {
  const QualificationPlan plan = whole_plan(job, shards);
  shards.require_to_be_of(BatchIdentity(plan));
  const auto files = open_files(job.open_folder(), plan);
  QualificationObserver observer = observer_of(files);
  observer.recall = [&](const Configuration& robot) {
    return shards.recall(robot).take_runs(*plan.study, plan.scenarios, robot);
  };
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

}  // namespace trundle
