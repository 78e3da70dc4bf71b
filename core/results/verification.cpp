#include "core/results/verification.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/files/json_parsing.h"
#include "core/results/result_folder.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

void check_file(const fs::path& path, const std::string& shown, const std::string& expected,
                Verification& result) {
  const auto hash = sha256_of_file(path);
  if (hash == expected) {
    result.intact.push_back(shown);
  } else {
    result.problems.push_back(shown + (hash ? " has changed" : " is missing"));
  }
}

/// A name in a summary cannot lead out of its folder. Only a sketch has a folder of its own.
fs::path place_within(const std::string& name) {
  const fs::path path = path_from(name);
  const bool is_sketch =
      path.extension() == ".ino" && path.parent_path() == path.stem() && !name.starts_with('.');
  return is_sketch ? path : path.filename();
}

void check_summary(const fs::path& folder, const Json& summary, Verify what, Verification& result) {
  if (summary.at("format").get<int>() > results_format) {
    throw InputError("was written by a newer Trundle", {}, path_text(folder / summary_file));
  }
  std::string checksums;
  for (const auto& [name, hash] : summary.at("files").items()) {
    check_file(folder / place_within(name), name, hash, result);
    checksums += fmt::format("{}  {}\n", hash.get<std::string>(), name);
  }
  checksums +=
      fmt::format("{}  {}\n", sha256_of_file(folder / summary_file).value_or(""), summary_file);
  if (sha256_of_file(folder / checksums_file) == sha256(checksums)) {
    result.intact.emplace_back(summary_file);
  } else {
    result.problems.push_back(fmt::format("{} or {} has changed", summary_file, checksums_file));
  }

  for (const Json& input : summary.at("inputs")) {
    const fs::path path = path_from(input.at("name").get<std::string>());
    if (input.at("name") == study_copy_file || what == Verify::results_only) continue;
    const auto shown =
        fmt::format("the {} file {}", input.at("role").get<std::string>(), path_text(path));
    std::error_code ignored;
    if (exists(path, ignored)) {
      check_file(path, shown, input.at("sha256"), result);
    } else {
      result.notes.push_back(shown + " is not there now; only the saved copy was checked");
    }
  }
  if (summary.value("study_edited", false)) {
    result.notes.push_back(fmt::format("{} was edited before it was run, so the results are of {}",
                                       summary.at("study").get<std::string>(), study_copy_file));
  }
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = path_text(entry.path().filename());
    if (name == summary_file || name == checksums_file || summary.at("files").contains(name) ||
        summary.at("files").contains(fmt::format("{0}/{0}.ino", name)))
      continue;
    result.notes.push_back(name +
                           " is not part of these results; an earlier command may have left it");
  }
  std::ranges::sort(result.notes);
  result.instruction_set = summary.value("instruction_set", "");
  result.model_revision = summary.value("model_revision", std::size_t{0});
  result.engine = summary.at("engine");
  for (const Json& scenario : summary.value("scenarios", Json::array())) {
    result.scenarios.push_back(scenario.at("name"));
  }
}

}  // namespace

nlohmann::ordered_json read_summary(const std::filesystem::path& folder) {
  constexpr std::size_t largest = std::size_t{16} << 20U;
  const std::string text = read_text(folder / summary_file, largest);
  try {
    require_modest_json(text);
  } catch (const InputError& error) {
    throw error.within(path_text(folder / summary_file));
  }
  return nlohmann::ordered_json::parse(text);
}

Verification verify(const fs::path& folder, Verify what) {
  std::error_code ignored;
  const bool has_summary = exists(folder / summary_file, ignored);
  if (!has_summary && !exists(folder / checksums_file, ignored)) {
    throw InputError(fmt::format("holds no results: there is no {}", summary_file), {},
                     path_text(folder));
  }
  Verification result;
  try {
    if (has_summary) check_summary(folder, read_summary(folder), what, result);
  } catch (const Json::exception&) {
    result.problems.push_back(fmt::format("{} is damaged", summary_file));
  }
  if (!has_summary) result.problems.push_back(fmt::format("{} is missing", summary_file));
  return result;
}

}  // namespace trundle
