#include "core/results/result_folder.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "core/report/table.h"
#include "core/results/model_revision.h"
#include "core/run/consent.h"
#include "core/run/firmware/loading.h"
#include "core/run/tally.h"
#include "core/study/format/study_reader.h"
#include "core/study/input_error.h"
#include "core/version.h"

namespace trundle {
namespace {

using Json = nlohmann::ordered_json;

/// Whether the study's file holds just this text, so that it can stand as an input.
bool is_saved(const StudySource& source) {
  try {
    return !source.is_built_in &&
           read_text(path_from(source.name), source.text.size() * 2 + 4) == source.text;
  } catch (const InputError&) {
    return false;
  }
}

Json controller_summary(const Study& study) {
  Json controller{{"type", study.controller_type()}};
  for (std::size_t i = 1; i < study.controller.size(); ++i) {
    const Parameter& parameter = study.model->controller[i];
    if (study.uses(parameter)) controller[std::string(parameter.key)] = study.controller[i];
  }
  return controller;
}

}  // namespace

ResultFolder::Stream::Stream(const std::filesystem::path& folder, std::string_view name)
    : name_(name), file_(folder / name) {}

void ResultFolder::Stream::write(std::string_view bytes) {
  file_.write(bytes);
  hash_.add(bytes);
}

ResultFolder::ResultFolder(std::filesystem::path folder, const Study& study,
                           std::string_view command, const Engine& engine,
                           std::shared_ptr<const FolderLock> lock)
    : folder_(std::move(folder)),
      lock_(lock ? std::move(lock) : std::make_shared<FolderLock>(folder_)),
      study_(&study),
      command_(command),
      engine_(engine.name()),
      instruction_set_(engine.instruction_set()) {
  inputs_.push_back({"study as run", std::string(study_copy_file), sha256(study.source.text)});
  if (is_saved(study.source)) add_input("study", path_from(study.source.name));
  if (study.controller_type() == "firmware" && trusted_code(study) != nullptr) {
    const auto sketch = sketch_folder(code_file(study));
    for (const auto& file : sketch.empty() ? std::vector{code_file(study)} : sketch_sources(sketch))
      add_input("firmware " + path_text(file.filename()), file);
  }
  write(study_copy_file, study.source.text);
}

void ResultFolder::add_input(std::string role, const std::filesystem::path& file) {
  if (std::ranges::find(inputs_, role, &Input::role) != inputs_.end()) return;
  if (const auto hash = sha256_of_file(file)) {
    inputs_.push_back({std::move(role), path_text(absolute(file).lexically_normal()), *hash});
  }
}

void ResultFolder::refuse_inputs(std::string_view name) const {
  for (const Input& input : inputs_) {
    std::error_code absent;
    const auto source = path_from(input.name);
    if (source.is_absolute() && equivalent(source, folder_ / name, absent)) {
      throw InputError("the results would replace this input; choose another folder", {},
                       input.name);
    }
  }
}

void ResultFolder::protect(std::string_view name) const {
  refuse_inputs(name);
  const auto hash = sha256_of_file(folder_ / name);
  if (!hash ||
      (already_has(checksums_file) &&
       read_text(folder_ / checksums_file, std::size_t{1} << 20U).find(*hash) != std::string::npos))
    return;
  throw InputError("the results would replace this file; choose another folder", {},
                   path_text(folder_ / name));
}

ResultFolder::Stream& ResultFolder::open(std::string_view name) {
  refuse_inputs(name);
  std::error_code ignored;  // the stream says why it cannot be written
  create_directories((folder_ / name).parent_path(), ignored);
  return streams_.emplace_back(folder_, name);
}

void ResultFolder::write(const Table& table) { write(table.name + ".csv", table_csv(table)); }

void ResultFolder::finish(const Json& results) {
  Json summary{{"format", results_format},     {"version", version()},
               {"command", command_},          {"study", study_->source.name},
               {"model", study_->model->name}, {"engine", engine_},
               {"seed", study_->seed}};
  summary["model_revision"] = model_revision;
  if (!instruction_set_.empty()) summary["instruction_set"] = instruction_set_;
  if (is_edited(study_->source)) summary["study_edited"] = true;
  summary.update(results);
  summary["controller"] = controller_summary(*study_);
  summary["warnings"] = caveats_;
  for (const Input& input : inputs_) {
    summary["inputs"].push_back(
        {{"role", input.role}, {"name", input.name}, {"sha256", input.sha256}});
  }
  std::string checksums;
  for (Stream& stream : streams_) {
    const std::string hash = stream.hash_.finish();
    summary["files"][stream.name_] = hash;
    checksums += fmt::format("{}  {}\n", hash, stream.name_);
  }
  const std::string text = summary.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
  write(summary_file, text);
  write(checksums_file, checksums + fmt::format("{}  {}\n", sha256(text), summary_file));
  for (Stream& stream : streams_) stream.file_.close();
  for (Stream& stream : streams_) stream.file_.commit();
}

Json run_totals(std::size_t runs, std::size_t passed) {
  return {{"verdict", passed == runs ? "pass" : "fail"},
          {"runs", runs},
          {"passed", passed},
          {"failed", runs - passed}};
}

Json handed_over_runs(const Tally& tally) {
  auto by_reason = Json::object();
  for (const auto& [reason, runs] : tally.beyond) by_reason[std::string(reason)] = runs;
  return by_reason;
}

}  // namespace trundle
