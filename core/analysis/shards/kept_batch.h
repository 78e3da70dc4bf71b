#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/analysis/job.h"
#include "core/results/result_folder.h"
#include "core/results/shards.h"

namespace trundle {

namespace option {
inline constexpr Option shard{
    "--shard", "I/N", "Run only the I-th of N equal parts of the work, to be joined by merge"};
}  // namespace option

/// What --shard asks for, or the whole. Throws InputError if it is bad, or there is no --out.
Shard chosen_shard(const Job& job);

/// The entries of a batch that one shard has.
struct ShardSpan {
  ShardSpan(Shard shard, std::size_t entries)
      : first(entries * (shard.number - 1) / shard.of), past(entries * shard.number / shard.of) {}
  std::size_t first;
  std::size_t past;
};

/// The journal of a job's batch, whose robots come in a fixed order. With --out it keeps finished
/// robots there until the results are safe, so that after an interruption the same command goes on
/// from them. With --shard it also saves them for merge, and in merge it recalls them all.
class KeptBatch {
 public:
  /// A whole batch that keeps nothing.
  KeptBatch() = default;
  /// Throws InputError if there are `merged` shards, and they are of another batch.
  KeptBatch(Job& job, const BatchIdentity& identity, Shards* merged = nullptr);

  /// Tells the user if the folder has unfinished work that this batch cannot go on from.
  void warn_of_other_work(const Job& job) const;

  Shard shard() const { return identity_ ? identity_->shard : Shard(); }
  /// Whether --shard was given, even as 1/1.
  bool is_shard() const { return journal_ != nullptr; }
  /// The next robot's entry, if it ran earlier. After the first that did not, there are none.
  std::optional<RecalledEntry> recall(const Configuration& robot);
  /// Call it for every robot in order, recalled ones too, from one thread at a time.
  void keep(std::span<const Run> runs, std::span<const double> figures = {});
  /// The robots that a later command could go on from.
  std::size_t robots_kept() const { return kept_; }

  /// "Resumed: 5 robots were done already.", where a robot is called `thing`; empty if none was.
  std::string resumption(std::string_view thing = "robot") const;
  /// For a shard's summary.json, with the values that `options` had, for `arguments_of`.
  nlohmann::ordered_json record(const Arguments& arguments, std::span<const Option> options) const;

 private:
  std::optional<BatchIdentity> identity_;
  std::shared_ptr<Checkpoint> checkpoint_;
  ResultFolder::Stream* journal_ = nullptr;
  Shards* merged_ = nullptr;
  bool may_recall_ = true;
  std::size_t recalled_ = 0;
  std::size_t kept_ = 0;
};

/// Those that the shards recorded, of the analysis that made them.
Arguments arguments_of(const Shards& shards, const Analysis& analysis);

/// Throws Stopped if nothing is `kept`, such as "5 robots", and otherwise says how to go on.
[[noreturn]] void throw_interrupted(std::string_view kept);
/// Puts a sentence, unless it is empty, before the rest of a report.
void say_first(Report& report, const std::string& sentence);

}  // namespace trundle
