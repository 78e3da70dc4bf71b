#include "core/analysis/fit/fit_analysis.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/analysis/descriptors.h"
#include "core/analysis/fit/fit_report.h"
#include "core/analysis/job.h"
#include "core/import/logs/log.h"
#include "core/results/result_folder.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

std::vector<std::size_t> keys_to_fit(const Model& model, const Arguments& arguments) {
  const auto delay = model.robot.find(KeyRole::sensor_delay);
  std::vector<std::size_t> parameters;
  for (const std::string& list : arguments.list(option::fitted_key)) {
    for (std::string_view key : list_items(list)) {
      if (key == "ks" || key == "kv" || key == "ka") continue;
      if (key.starts_with("robot.")) key.remove_prefix(6);
      parameters.push_back(key == "delay" && delay ? *delay : model.robot.index(key));
    }
  }
  return parameters;
}

std::optional<FitSource> source_given(const Arguments& arguments) {
  if (!arguments.has(option::fit_source)) return std::nullopt;
  const std::string name = arguments.text(option::fit_source);
  const auto* found = std::ranges::find(fit_sources, name);
  if (found == fit_sources.end()) {
    throw InputError(unknown_name("source", name, fit_sources),
                     std::string(option::fit_source.name));
  }
  return static_cast<FitSource>(found - fit_sources.begin());
}

/// Adds them to `logs`, and gives how many they are.
std::size_t add_held_out(std::vector<Log> held, std::vector<Log>& logs) {
  const auto is_same = [](double a, double b) { return a == b || std::isnan(a + b); };
  for (const Log& log : held) {
    const auto is_copy = [&](const Log& other) {
      return std::ranges::equal(log.columns, other.columns, [&](const auto& a, const auto& b) {
        return std::ranges::equal(a, b, is_same);
      });
    };
    if (std::ranges::any_of(logs, is_copy))
      throw InputError("is also fitted to, so it cannot be held out", {}, log.name);
  }
  std::ranges::move(held, std::back_inserter(logs));
  return held.size();
}

Findings run_fit(Job& job) {
  const Arguments& arguments = job.arguments();
  FitRequest request{keys_to_fit(*job.study().model, arguments)};
  if (arguments.has(option::met_scenario)) request.scenario = job.one_scenario();
  request.source = source_given(arguments);
  const auto& columns = arguments.list(option::log_column);
  auto files = paths_given(arguments, option::logs);
  std::vector<Log> logs = read_logs(files, columns);
  if (const auto held = paths_given(arguments, option::held_out_logs); !held.empty()) {
    request.held_out_logs = add_held_out(read_logs(held, columns), logs);
    files.insert(files.end(), held.begin(), held.end());
  }
  if (ResultFolder* folder = job.open_folder()) record_logs(*folder, files);
  EnginePair engines = job.engines();
  if (arguments.has(option::engine)) engines.confirming = engines.exploring;
  Fit fit = fit_logs(job.shared_study(), logs, request, engines, job.analysis_control());
  job.throw_if_stopped();
  return findings_of(std::move(fit), fit_report, [files](ResultFolder& folder, const Fit& found) {
    record_logs(folder, files);
    save_fit(folder, found);
  });
}

}  // namespace

std::vector<std::filesystem::path> paths_given(const Arguments& arguments, const Option& option) {
  std::vector<std::filesystem::path> paths(arguments.list(option).size());
  std::ranges::transform(arguments.list(option), paths.begin(), path_from);
  return paths;
}

void record_logs(ResultFolder& folder, const std::vector<std::filesystem::path>& logs) {
  std::size_t count = 0;
  for (const std::filesystem::path& log : logs) {
    for (const std::filesystem::path& file : files_of_log(log))
      folder.add_input(fmt::format("log {}", ++count), file);
  }
  folder.protect("study.toml");
}

Analysis fit_analysis() {
  return {.name = "fit",
          .summary = "Fit the robot, a motor, or a drive's Ks, Kv and Ka, to logs",
          .options = job_options({option::logs, option::fitted_key, option::log_column,
                                  option::met_scenario, option::fit_source, option::held_out_logs}),
          .run = run_fit,
          .engine = UsualEngine::quickest,
          .main_file = "fit.csv"};
}

}  // namespace trundle
