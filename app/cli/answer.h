#pragma once

#include <exception>
#include <filesystem>

#include "core/analysis/job.h"

namespace trundle::cli {

/// Why a command gave no result. The last three are the parts of an InputError, if it was one.
struct Failure {
  Status status = Status::other_failure;
  std::string message;
  std::string cause{};
  std::string key{};
  std::string place{};
};

Failure failure_of(const std::exception& error);

/// All that one command says, gathered for a program: what --json prints, and what Python reads.
class Answer {
 public:
  void set_command(std::string_view name) { command_ = name; }
  void note(const Note& note);

  void take(Report report);
  /// Also reads the summary of any folder that the job has saved, while the job still holds it.
  void take(const Job& job, const Findings& findings);
  void take(Failure failure);

  /// It has the same fields however the command ended.
  std::string json() const;

 private:
  std::string command_;
  Report report_;
  std::vector<std::string> warnings_;
  std::vector<std::string> notes_;
  std::optional<Failure> failure_;
  std::optional<std::filesystem::path> folder_;
  std::string saved_summary_;
};

}  // namespace trundle::cli
