#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "core/run/plugin/child_process.h"
#include "core/run/plugin/declarations.h"

namespace trundle {

/// A C library or a Python file, loaded by its host in a process of its own.
class PluginProcess {
 public:
  /// Throws InputError if its host cannot be started.
  explicit PluginProcess(const std::filesystem::path& file);

  const PluginDeclarations& declared() const { return declared_; }
  /// Empty until it fails to load, crashes, hangs, raises or gives no number.
  const std::string& failure() const { return failure_; }

  // Each is in the order declared. The outputs and logs are zeros once it has failed.
  std::span<double> parameters() {
    return std::span(sent_).subspan(1, declared_.parameters.size());
  }
  std::span<double> inputs() { return std::span(sent_).last(declared_.inputs.size()); }
  std::span<const double> outputs() const {
    return std::span(answer_).subspan(1, declared_.outputs.size());
  }
  std::span<const double> logs() const { return std::span(answer_).last(declared_.logs.size()); }

  /// Runs the code for one period.
  void update();

 private:
  std::string receive_text(double seconds);
  std::string fault_in_answer();

  ChildProcess host_;
  std::string failure_;
  PluginDeclarations declared_;
  std::vector<double> sent_, answer_;
};

}  // namespace trundle
