#pragma once

#include <filesystem>

#include "core/analysis/analysis.h"
#include "core/analysis/common_options.h"
#include "core/analysis/evaluation.h"
#include "core/run/plan.h"

namespace trundle {

class FolderLock;

/// Something that cannot wait for the report.
struct Note {
  enum class Kind { plain, warning, error };

  std::string text;
  Kind kind = Kind::plain;
};

/// What a program lends to the analyses that it runs. The callbacks may be null.
struct Host {
  Engines engines;
  BatchControl control{};
  std::function<void(const Stage&)> on_stage{};
  std::function<void(const Note&)> on_note{};
  std::function<void(Findings)> on_partial{};  ///< what has been found so far
  /// A caveat that is known before the work starts. The report has it too.
  std::function<void(const std::string&)> on_caveat{};
};

/// One run of an analysis: its study, its engine, and what the common options ask for.
class Job {
 public:
  /// Without a `study` it loads the first that the arguments name, if any. Throws InputError if an
  /// option is bad, or the analysis refuses the study.
  Job(const Analysis& analysis, Arguments arguments, Host host,
      std::shared_ptr<const Study> study = nullptr);
  ~Job();

  /// Runs the analysis, or `work` in its place, adds the study's caveats, and saves the findings if
  /// --out asks for that.
  Findings perform(const std::function<Findings(Job&)>& work = {});

  const Arguments& arguments() const { return arguments_; }
  const Study& study() const { return *study_; }
  const std::shared_ptr<const Study>& shared_study() const { return study_; }
  const Engine& engine() const { return *engine_; }
  /// For an analysis that makes its study, or finds it among saved results.
  void adopt(std::shared_ptr<const Study> study, const Engine& engine);

  const Engines& all_engines() const { return host_.engines; }
  /// For an analysis that explores on this job's engine and confirms on the most trusted one.
  EnginePair engines() const;
  const BatchControl& control() const { return host_.control; }
  AnalysisControl analysis_control() const;

  std::vector<std::size_t> chosen_gates() const;
  /// Nothing if the user chose none. `most` is the analysis's own limit on --samples.
  std::optional<ConfigurationSet> chosen_configurations(std::size_t most = most_samples) const;
  std::vector<Scenario> scenarios_or_all() const;
  std::vector<Scenario> scenarios_or_opening() const;
  /// The chosen one, or the opening one. Throws InputError if several are chosen.
  Scenario one_scenario() const;
  /// The study's qualification, or the part of it that the options choose, with no extras.
  QualificationPlan matrix() const;

  /// Null without --out. Call it between reading the options and the work, so that a bad folder is
  /// found at once. Later calls give the same folder.
  ResultFolder* open_folder();
  bool has_opened_folder() const { return folder_ != nullptr; }
  /// What --out names, if anything.
  std::optional<std::filesystem::path> out_path() const;

  void note(std::string text, Note::Kind kind = Note::Kind::plain) const;
  /// Shows findings that are not final. `make` is called only if somebody is looking.
  void show_partial(const std::function<Findings()>& make) const;
  /// Calls `action` once the findings are safely saved.
  void after_saving(std::function<void()> action) { after_saving_.push_back(std::move(action)); }

  void throw_if_stopped() const;
  /// The result of work that gives nothing if it is stopped. Throws Stopped.
  template <class Result>
  Result finished(std::optional<Result> result) const {
    throw_if_stopped();
    return std::move(result).value();
  }

 private:
  std::optional<std::vector<Scenario>> chosen_scenarios() const;
  /// Those that the study and the engine give, before anything is run.
  std::vector<std::string> standing_caveats() const;
  /// The features that the chosen scenarios never reach, and the ranges that they set aside.
  std::vector<std::string> scenario_caveats() const;
  void warn(const std::string& caveat) const;
  /// With the study and the engine that they are of.
  Findings signed_off(Findings findings) const;

  const Analysis* analysis_;
  Arguments arguments_;
  Host host_;
  std::shared_ptr<const Study> study_;
  const Engine* engine_ = nullptr;
  std::shared_ptr<const FolderLock> folder_lock_;
  std::unique_ptr<ResultFolder> folder_;
  std::vector<std::function<void()>> after_saving_;
};

}  // namespace trundle
