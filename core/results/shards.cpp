#include "core/results/shards.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <map>
#include <memory>

#include "core/results/result_folder.h"
#include "core/results/verification.h"
#include "core/run/consent.h"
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
    throw InputError("is not a shard; make one with --shard I/N", {}, path_text(folder));
  const Json& shard = summary.at("shard");
  if (shard.at("number") < 1 || shard.at("number") > shard.at("of") || shard.at("of") > most_shards)
    throw InputError("does not say which shard it is", {}, path_text(folder));
  return summary;
}

std::shared_ptr<const Study> saved_study(const std::filesystem::path& folder, const Json& summary,
                                         const std::function<Study(Study)>& trusting) {
  Study read = load_study(path_text(folder / study_copy_file));
  read.source.name = summary.at("study");
  auto study = std::make_shared<const Study>(trusting(std::move(read)));
  if (awaits_consent(*study))
    throw InputError(
        "these shards ran your own code, so name it again with --firmware or --plugin");
  return study;
}

}  // namespace

Json shard_record(const BatchIdentity& batch, const Json& own) {
  Json record{{"number", batch.shard.number},
              {"of", batch.shard.of},
              {"fingerprint", batch.fingerprint},
              {"journal_format", journal_format}};
  record.update(own);
  if (!batch.code.empty()) record["code"] = batch.code;
  return {{"shard", record}};
}

Shards::Shards(const std::vector<std::filesystem::path>& folders,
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
          fmt::format("is from different inputs than {}: the command, study, seed, options, "
                      "engine or version differ",
                      path_text(folders.front())));
    }
    if (own.value("code", "") != first.value("code", ""))
      throw refuse(
          fmt::format("ran another build of your code than {}", path_text(folders.front())));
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
  summary_ = std::make_shared<const Json>(std::move(summaries.begin()->second));
  study_ = saved_study(folders_.front(), *summary_, trusting);
}

void Shards::require_to_be_of(const BatchIdentity& whole) const {
  const Json& shard = summary_->at("shard");
  if (format_ > journal_format || whole.fingerprint != shard.at("fingerprint").get<std::string>())
    throw InputError(
        "these shards were made by another version of Trundle; merge them with that one");
  if (shard.value("code", whole.code) != whole.code)
    throw InputError("these shards were made with another build of your code", {},
                     path_text(code_file(*study_)));
}

RecalledEntry Shards::recall(const Configuration& robot) {
  for (;;) {
    if (auto entry = journal_ ? journal_->next(robot) : std::nullopt) return std::move(*entry);
    if (next_folder_ == folders_.size())
      throw InputError(fmt::format("no shard holds {}", robot.name));
    journal_.emplace(folders_[next_folder_++] / journal_file, format_);
  }
}

}  // namespace trundle
