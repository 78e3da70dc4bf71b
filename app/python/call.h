#pragma once

#include <map>
#include <mutex>
#include <stop_token>

#include "core/analysis/analysis.h"
#include "core/study/study.h"

namespace trundle::python {

using SharedStudy = std::shared_ptr<const Study>;
/// Each option's values, by its name on the command line.
using Words = std::map<std::string, std::vector<std::string>>;

/// Those of trundle-cli.
const std::vector<Analysis>& commands();

/// The study as options such as --set, --part and --plugin leave it.
SharedStudy with_options(const StudySource& source, const Words& words);

/// One run of a command, which another thread may watch and stop.
class Call {
 public:
  /// Gives what --json would print, even for an error. `studies` stand for the argument STUDY.
  std::string perform(const std::string& command, const Words& words,
                      const std::vector<SharedStudy>& studies);
  /// The one that it ran or made; may be null.
  const SharedStudy& study() const { return study_; }
  /// Its report, as the terminal shows it.
  const std::string& text() const { return text_; }

  void stop() { stop_.request_stop(); }
  /// The share that is done, and what it is doing; no words until it has said something.
  std::pair<double, std::string> progress() const;

 private:
  void show(double share_done, std::string doing);

  SharedStudy study_;
  std::string text_;
  std::stop_source stop_;
  mutable std::mutex mutex_;
  std::pair<double, std::string> progress_;
};

}  // namespace trundle::python
