#pragma once

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <memory>
#include <set>
#include <string_view>

#include "core/results/run_journal.h"

namespace trundle {

inline constexpr std::string_view journal_file = "runs.journal";
inline constexpr std::size_t most_shards = 10'000;

/// What a shard's summary.json must hold for it to be merged. `own` is whatever its analysis needs
/// to plan the whole batch again.
nlohmann::ordered_json shard_record(const BatchIdentity& batch, const nlohmann::ordered_json& own);

/// All the shards of one batch.
class Shards {
 public:
  /// Throws InputError if any is missing, repeated, changed or from other inputs.
  /// `trusting` gives their study any code of the user's own that it needs.
  Shards(const std::vector<std::filesystem::path>& folders,
         const std::function<Study(Study)>& trusting);
  Shards(const Shards&) = delete;
  Shards& operator=(const Shards&) = delete;

  /// By number.
  const std::vector<std::filesystem::path>& folders() const { return folders_; }
  /// The first one's summary.json.
  const nlohmann::ordered_json& summary() const { return *summary_; }
  const std::shared_ptr<const Study>& study() const { return study_; }
  /// Each instruction set that a shard ran on.
  const std::set<std::string>& instruction_sets() const { return instruction_sets_; }
  /// Whether release 0.1 made them, so that nothing shows whose runs each entry holds.
  bool are_unchecked() const { return format_ == 1; }

  /// Throws InputError unless they are the shards of `whole`.
  void require_to_be_of(const BatchIdentity& whole) const;
  /// The next robot's entry. Throws InputError if the shards run out.
  RecalledEntry recall(const Configuration& robot);

 private:
  std::vector<std::filesystem::path> folders_;
  std::shared_ptr<const nlohmann::ordered_json> summary_;
  std::shared_ptr<const Study> study_;
  std::set<std::string> instruction_sets_;
  int format_ = journal_format;
  std::size_t next_folder_ = 0;
  std::optional<JournalReader> journal_;
};

}  // namespace trundle
