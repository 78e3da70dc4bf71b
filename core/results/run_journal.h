#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/run/plan.h"

namespace trundle {

// Every detail of finished runs, so that a batch can be taken up again or joined with others.

using Shard = QualificationPlan::Shard;

/// What tells one batch of runs from another.
struct BatchIdentity {
  /// `selection` says which runs of the study it has.
  BatchIdentity(const Study& study, const Engine& engine, std::string_view selection, Shard part);
  explicit BatchIdentity(const QualificationPlan& plan);

  /// A hash of the study, the engine, the selection and the version. A batch's shards share it.
  std::string fingerprint;
  std::string code;  ///< a digest of the user's own, if any runs
  std::string_view instruction_set;
  Shard shard;
};

/// In format 1, release 0.1's, an entry does not say whose runs it holds.
inline constexpr int journal_format = 2;

/// One robot's runs, and any figures that an analysis took from their traces, as bytes.
std::string journal_entry(std::span<const Run> runs, std::span<const double> figures = {});

/// An entry that was read back. Its runs are taken first, and then its figures.
class RecalledEntry {
 public:
  explicit RecalledEntry(std::string bytes) : bytes_(std::move(bytes)) {}

  std::vector<Run> take_runs(const Study& study, std::span<const Scenario> scenarios,
                             const Configuration& robot);
  double take_figure();

 private:
  std::string bytes_;
};

class JournalReader {
 public:
  /// A missing file has no entries.
  explicit JournalReader(const std::filesystem::path& file, int format = journal_format);

  /// Nothing at the end of the file, or if the entry is cut short, damaged or another robot's.
  std::optional<RecalledEntry> next(const Configuration& robot);
  /// The bytes that whole entries have taken up so far.
  std::uintmax_t bytes_read() const { return bytes_read_; }

 private:
  std::ifstream stream_;
  int format_;
  std::uintmax_t bytes_read_ = 0;
};

/// Keeps a batch's finished robots in a hidden file of its result folder until the batch is whole.
/// Robots are run again from the first entry that fails its check, as all of format 1 do.
class Checkpoint {
 public:
  Checkpoint(const std::filesystem::path& folder, const BatchIdentity& batch);

  /// Whether the folder holds another batch's finished robots, and none of this one's.
  bool finds_only_others() const;
  /// The next robot's entry. Once there is none, it must not be asked again.
  std::optional<RecalledEntry> recall(const Configuration& robot);
  /// Call it for every robot in order, recalled ones too.
  void keep(std::string_view entry);
  /// Removes the file, once the results are safe.
  void discard();

 private:
  std::filesystem::path file_;
  std::optional<JournalReader> earlier_;
  std::ofstream stream_;
  std::size_t already_kept_ = 0;
};

}  // namespace trundle
