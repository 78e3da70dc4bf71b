#pragma once

#include <nlohmann/json_fwd.hpp>

#include <set>
#include <string_view>

#include "core/results/run_journal.h"

namespace trundle {

inline constexpr std::string_view journal_file = "runs.journal";
inline constexpr std::size_t most_shards = 10'000;

/// What a shard's summary.json must hold for it to be merged.
nlohmann::ordered_json shard_record(const QualificationPlan& plan, bool whole_has_extras);

/// All the shards of one qualification.
class Shards {
 public:
  /// Throws InputError if any is missing, repeated, changed or from other inputs.
  /// `trusting` gives their study any code of the user's own that it needs.
  Shards(const std::vector<std::filesystem::path>& folders, const Engines& engines,
         const std::function<Study(Study)>& trusting);
  Shards(const Shards&) = delete;
  Shards& operator=(const Shards&) = delete;

  /// Of the whole qualification.
  const QualificationPlan& plan() const { return plan_; }
  /// Each instruction set that a shard ran on.
  const std::set<std::string>& instruction_sets() const { return instruction_sets_; }
  /// Whether release 0.1 made them, so that nothing shows whose runs each entry holds.
  bool are_unchecked() const { return format_ == 1; }
  /// As QualificationObserver::recall. Throws InputError if the shards run out.
  std::vector<Run> recall(const Configuration& robot);

 private:
  std::vector<std::filesystem::path> folders_;  // by number
  QualificationPlan plan_;
  std::set<std::string> instruction_sets_;
  int format_ = journal_format;
  std::size_t next_folder_ = 0;
  std::optional<JournalReader> journal_;
};

}  // namespace trundle
