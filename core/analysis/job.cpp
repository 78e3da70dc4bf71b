#include "core/analysis/job.h"

#include <algorithm>

#include "core/analysis/caveats.h"
#include "core/analysis/firmware/firmware_caveats.h"
#include "core/results/result_folder.h"
#include "core/study/format/configuration_table.h"
#include "core/study/input_error.h"
#include "core/study/names.h"
#include "core/study/reach.h"

namespace trundle {
namespace {

constexpr std::size_t most_jobs = 1024;

const Engine& choose_engine(const Engines& engines, const Study& study, const std::string& name,
                            UsualEngine usual) {
  const Model& model = *study.model;
  if (usual == UsualEngine::textbook) {
    if (!name.empty() && name != "textbook")
      throw InputError("this command works on the textbook engine's equations only", "--engine");
    return engines.choose(model, "textbook");
  }
  const Engine& named = engines.choose(model, name);
  if (usual == UsualEngine::most_trusted || !name.empty()) return named;
  // Exploring a range on an engine that ignores it would find nothing, and seem to clear it.
  const Engine& quickest = engines.quickest(model);
  return usual == UsualEngine::rival || heeds_as_much(study, quickest.name(), named.name())
             ? quickest
             : named;
}

/// The named items of `all`, in the order named and once each.
template <class Item>
std::vector<Item> pick(const std::vector<Item>& all, const std::vector<std::string>& names,
                       std::string_view kind) {
  std::vector<std::string_view> known;
  known.reserve(all.size());
  for (const Item& item : all) known.emplace_back(item.name);
  std::vector<Item> picked;
  for (const std::string& name : names) {
    const auto found = std::ranges::find(all, name, &Item::name);
    if (found == all.end()) throw InputError(unknown_name(kind, name, known));
    if (std::ranges::find(picked, name, &Item::name) == picked.end()) picked.push_back(*found);
  }
  return picked;
}

}  // namespace

Job::Job(const Analysis& analysis, Arguments arguments, Host host,
         std::shared_ptr<const Study> study)
    : analysis_(&analysis),
      arguments_(std::move(arguments)),
      host_(std::move(host)),
      study_(std::move(study)) {
  if (!study_ && arguments_.has(option::study))
    study_ = std::make_shared<const Study>(
        load_with_options(arguments_.list(option::study).front(), arguments_));
  if (!study_) return;
  if (const std::string why = why_refused(analysis, *study_, host_.engines); !why.empty())
    throw InputError(why, {}, study_->source.name);
  engine_ =
      &choose_engine(host_.engines, *study_, arguments_.text(option::engine), analysis.engine);
  host_.control.jobs =
      static_cast<unsigned>(arguments_.count(option::jobs, 1, most_jobs).value_or(0));
  for (const std::string& caveat : standing_caveats()) warn(caveat);
}

Job::~Job() = default;

Findings Job::perform(const std::function<Findings(Job&)>& work) {
  // Before the work, which a refusal at its end would waste.
  if (out_path() && !folder_lock_) folder_lock_ = std::make_shared<FolderLock>(*out_path());
  Findings findings = signed_off(work ? work(*this) : analysis_->run(*this));
  std::vector<std::string>& caveats = findings.report.caveats;
  if (study_) {
    add_caveats(caveats, scenario_caveats());
    add_caveats(caveats, standing_caveats());
  }
  if (!caveats.empty() && arguments_.has(option::strict) &&
      findings.report.status == Status::gates_held)
    findings.report.status = Status::gate_failed;
  if (findings.save && open_folder() != nullptr) {
    folder_->set_caveats(caveats);
    findings.save(*folder_);
    for (const auto& action : after_saving_) action();
  }
  return findings;
}

std::vector<std::string> Job::standing_caveats() const {
  // An analysis that picks its own engine answers for that engine's limits itself.
  const bool is_chosen =
      analysis_->engine == UsualEngine::most_trusted ||
      (analysis_->engine != UsualEngine::textbook && arguments_.has(option::engine));
  const Engine& engine = is_chosen ? *engine_ : host_.engines.choose(*study_->model);
  if (!arguments_.has(option::configurations)) return study_caveats(*study_, engine.name());
  return study_caveats(
      *study_, engine.name(),
      read_configurations(*study_, path_from(arguments_.text(option::configurations))));
}

std::vector<std::string> Job::scenario_caveats() const {
  const bool runs_scenarios =
      analysis_->engine != UsualEngine::textbook &&
      std::ranges::count(analysis_->options, option::scenario.name, &Option::name) > 0;
  if (!runs_scenarios) return {};
  const std::vector<Scenario> scenarios = scenarios_or_all();
  auto caveats = feature_caveats(*study_, host_.engines.quickest(*study_->model), scenarios,
                                 host_.control.stop);
  add_caveats(caveats, firmware_caveats(*study_, *engine_, scenarios, host_.control.stop));
  const bool draws_robots =
      analysis_->engine != UsualEngine::most_trusted || arguments_.has(option::samples);
  if (draws_robots) add_caveats(caveats, replaced_range_caveats(*study_, scenarios));
  return caveats;
}

void Job::warn(const std::string& caveat) const {
  if (host_.on_caveat) host_.on_caveat(caveat);
}

Findings Job::signed_off(Findings findings) const {
  findings.study = study_;
  findings.engine = engine_;
  return findings;
}

void Job::adopt(std::shared_ptr<const Study> study, const Engine& engine) {
  study_ = std::move(study);
  engine_ = &engine;
}

EnginePair Job::engines() const { return {engine_, &host_.engines.choose(*study_->model)}; }

AnalysisControl Job::analysis_control() const {
  return {host_.control.jobs, host_.control.stop, host_.on_stage};
}

std::optional<ConfigurationSet> Job::chosen_configurations(std::size_t most) const {
  const bool from_file = arguments_.has(option::configurations);
  const auto& names = arguments_.list(option::configuration);
  const Draws draws =
      arguments_.has(option::draws) ? draws_named(arguments_.text(option::draws)) : Draws::random;
  // The ranges may have far fewer corners than are asked for.
  if (const auto samples =
          arguments_.count(option::samples, 1, draws == Draws::corners ? most_samples : most)) {
    if (from_file || !names.empty()) {
      throw InputError("cannot be used together with --configuration or --configurations",
                       "--samples");
    }
    return ConfigurationSet(study_, *samples, draws);
  }
  if (arguments_.has(option::draws)) throw InputError("needs --samples", "--draws");
  if (!from_file && names.empty()) return std::nullopt;
  auto all = from_file
                 ? read_configurations(*study_, path_from(arguments_.text(option::configurations)))
                 : study_->built_configurations();
  return ConfigurationSet(names.empty() ? std::move(all) : pick(all, names, "configuration"));
}

std::optional<std::vector<Scenario>> Job::chosen_scenarios() const {
  auto names = arguments_.list(option::scenario);
  if (arguments_.has(option::commands)) names.emplace(names.begin(), loaded_commands);
  if (arguments_.has(option::route)) names.emplace(names.begin(), loaded_route);
  if (names.empty()) return std::nullopt;
  auto all = study_->scenarios;
  all.insert(all.end(), study_->challenges.begin(), study_->challenges.end());
  return pick(all, names, "scenario");
}

std::vector<Scenario> Job::scenarios_or_all() const {
  return chosen_scenarios().value_or(study_->scenarios);
}

std::vector<Scenario> Job::scenarios_or_opening() const {
  return chosen_scenarios().value_or(std::vector{study_->scenario(study_->opening_scenario)});
}

Scenario Job::one_scenario() const {
  const auto chosen = scenarios_or_opening();
  if (chosen.size() > 1) throw InputError("this command takes one scenario", "--scenario");
  return chosen.front();
}

std::vector<std::size_t> Job::chosen_gates() const {
  std::vector<std::size_t> gates;
  for (const std::string& name : arguments_.list(option::gate))
    gates.push_back(study_->model->gate_index(name));
  return gates;
}

QualificationPlan Job::matrix() const {
  QualificationPlan plan = plan_qualification(study_, *engine_);
  plan.trusted = engines().confirming;
  if (auto chosen = chosen_configurations()) {
    plan.configurations = std::move(*chosen);
    plan.extras.clear();
  }
  if (auto chosen = chosen_scenarios()) {
    plan.scenarios = std::move(*chosen);
    plan.extras.clear();
  }
  return plan;
}

std::optional<std::filesystem::path> Job::out_path() const {
  if (!arguments_.has(option::out)) return std::nullopt;
  return path_from(arguments_.text(option::out));
}

ResultFolder* Job::open_folder() {
  const auto path = out_path();
  if (folder_ || !path) return folder_.get();
  folder_ = std::make_unique<ResultFolder>(*path, *study_, analysis_->name, *engine_, folder_lock_);
  if (arguments_.has(option::study) && !study_->source.is_built_in)
    folder_->add_input("study", path_from(study_->source.name));
  for (const Option& file :
       {option::configurations, option::route, option::commands, option::plugin}) {
    if (arguments_.has(file))
      folder_->add_input(std::string(file.name.substr(2)), path_from(arguments_.text(file)));
  }
  return folder_.get();
}

void Job::note(std::string text, Note::Kind kind) const {
  if (host_.on_note) host_.on_note({std::move(text), kind});
}

void Job::show_partial(const std::function<Findings()>& make) const {
  if (host_.on_partial) host_.on_partial(signed_off(make()));
}

void Job::throw_if_stopped() const {
  if (host_.control.stop.stop_requested()) throw Stopped();
}

}  // namespace trundle
