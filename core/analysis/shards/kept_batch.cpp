#include "core/analysis/shards/kept_batch.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <stdexcept>

#include "core/report/words.h"
#include "core/study/input_error.h"

namespace trundle {

Shard chosen_shard(const Job& job) {
  if (!job.arguments().has(option::shard)) return {};
  const std::string text = job.arguments().text(option::shard);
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
  if (!job.out_path())
    throw InputError("needs --out, or there would be nothing to merge", "--shard");
  return {static_cast<std::size_t>(number), static_cast<std::size_t>(of)};
}

KeptBatch::KeptBatch(Job& job, const BatchIdentity& identity, Shards* merged)
    : identity_(identity), merged_(merged) {
  if (merged != nullptr) {
    merged->require_to_be_of(identity);
    return;
  }
  ResultFolder* folder = job.open_folder();
  if (folder == nullptr) return;
  if (job.arguments().has(option::shard)) journal_ = &folder->open(journal_file);
  checkpoint_ = std::make_shared<Checkpoint>(job.out_path().value(), identity);
  job.after_saving([checkpoint = checkpoint_] { checkpoint->discard(); });
}

std::optional<RecalledEntry> KeptBatch::recall(const Configuration& robot) {
  if (merged_ != nullptr) return merged_->recall(robot);
  if (!checkpoint_ || !may_recall_) return std::nullopt;
  auto entry = checkpoint_->recall(robot);
  may_recall_ = entry.has_value();
  if (entry) ++recalled_;
  return entry;
}

void KeptBatch::keep(std::span<const Run> runs, std::span<const double> figures) {
  if (!checkpoint_) return;
  const std::string entry = journal_entry(runs, figures);
  if (journal_ != nullptr) journal_->write(entry);
  checkpoint_->keep(entry);
  ++kept_;
}

void KeptBatch::warn_of_other_work(const Job& job) const {
  if (!checkpoint_ || !checkpoint_->finds_only_others()) return;
  job.note(fmt::format("the unfinished work in {} is of another study, options, code, processor or "
                       "version, so this command starts from the beginning",
                       path_text(job.out_path().value())),
           Note::Kind::warning);
}

std::string KeptBatch::resumption(std::string_view thing) const {
  if (recalled_ == 0) return {};
  return fmt::format("Resumed: {} {} done already.", counted(recalled_, thing),
                     recalled_ == 1 ? "was" : "were");
}

nlohmann::ordered_json KeptBatch::record(const Arguments& arguments,
                                         std::span<const Option> options) const {
  auto given = nlohmann::ordered_json::object();
  for (const Option& each : options) {
    if (arguments.has(each)) given[std::string(each.name)] = arguments.list(each);
  }
  return shard_record(identity_.value(), {{"options", given}});
}

Arguments arguments_of(const Shards& shards, const Analysis& analysis) {
  const auto& given = shards.summary().at("shard").at("options");
  Arguments arguments;
  for (const Option& each : analysis.options) {
    // A folder of results cannot name where to write, or code to run.
    const bool is_the_users = each.name == option::out.name || each.name == option::plugin.name ||
                              each.name == option::firmware.name;
    if (const std::string name(each.name); given.contains(name) && !is_the_users)
      arguments.set(each, given.at(name).get<std::vector<std::string>>());
  }
  return arguments;
}

void throw_interrupted(std::string_view kept) {
  if (kept.empty()) throw Stopped();
  throw std::runtime_error(
      fmt::format("interrupted after {}; the same command goes on from there", kept));
}

void say_first(Report& report, const std::string& sentence) {
  if (!sentence.empty()) report.blocks.emplace(report.blocks.begin(), Paragraph{sentence});
}

}  // namespace trundle
