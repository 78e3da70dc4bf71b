#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/files/built_in_studies.h"
#include "core/files/files.h"
#include "core/study/format/study_editor.h"
#include "core/study/format/study_reader.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

constexpr std::size_t largest_study = std::size_t{4} << 20U;

/// Throws the file's own error if it has the same fault, and otherwise blames the assignments.
[[noreturn]] void blame(const InputError& error, const StudySource& unedited,
                        const std::vector<std::string>& assignments) {
  try {
    read_study(unedited);
  } catch (const InputError& own) {
    if (own.key() == error.key() && own.cause() == error.cause()) throw;
  }
  throw InputError(
      error.cause(), error.key(),
      fmt::format("{} with --set {}", unedited.name, fmt::join(assignments, " --set ")));
}

}  // namespace

StudySource find_source(const std::string& file_or_name) {
  const auto path = path_from(file_or_name);
  std::error_code ignored;
  const bool is_file = exists(path, ignored) && !is_directory(path, ignored);
  if (!is_file && !path.has_extension() && !path.has_parent_path()) {
    std::vector<std::string_view> known;
    for (const auto list : {built_in_studies(), built_in_presets()}) {
      for (const auto& [name, text] : list) {
        if (name == file_or_name) return {file_or_name, std::string(text), true};
        known.push_back(name);
      }
    }
    for (const auto& [name, text] : built_in_lessons()) {
      if (name == file_or_name) return {file_or_name, std::string(text), true};
      if (file_or_name.starts_with("lesson")) known.push_back(name);
    }
    throw InputError("no such file, and " + unknown_name("built-in study", file_or_name, known), {},
                     file_or_name);
  }
  return {file_or_name, read_text(path, largest_study), false};
}

bool is_edited(const StudySource& source) try {
  return find_source(source.name).text != source.text;
} catch (const InputError&) {
  return false;
}

Study read_assigned(const StudySource& unedited, const std::vector<std::string>& assignments) {
  StudySource source = unedited;
  try {
    for (const auto& assignment : assignments)
      source.text = with_assignment(source.text, assignment);
    return read_study(std::move(source));
  } catch (const InputError& error) {
    blame(error, unedited, assignments);
  }
}

Study load_study(const std::string& file_or_name, const std::vector<std::string>& assignments) {
  return read_assigned(find_source(file_or_name), assignments);
}

}  // namespace trundle
