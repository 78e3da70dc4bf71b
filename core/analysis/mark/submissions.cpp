#include "core/analysis/mark/submissions.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/files/csv.h"
#include "core/files/files.h"
#include "core/files/table_numbers.h"
#include "core/study/format/scenario_format.h"
#include "core/study/format/study_editor.h"
#include "core/study/format/study_reader.h"
#include "core/study/knob.h"
#include "core/study/lesson.h"
#include "core/study/names.h"

namespace trundle {
namespace {

constexpr std::size_t largest_submission = std::size_t{4} << 20U;

bool sets_task(KeyRole role) { return role == KeyRole::feedback || limits_command(role); }

/// What the teacher has set, and what the students may change of it.
struct Assignment {
  bool is_free(std::string_view key) const {
    if (!free_keys.empty()) return std::ranges::count(free_keys, key) > 0;
    const auto index = teacher.model->controller.find(key);
    return !index || !sets_task(teacher.model->controller[*index].role) || has_slider(*index);
  }

  bool has_slider(std::size_t key) const {
    const auto* lesson = teacher.tables.find<Lesson>();
    return lesson != nullptr && std::ranges::any_of(lesson->sliders, [&](const LessonSlider& each) {
             return each.kind == LessonSlider::Kind::controller && each.index == key;
           });
  }

  /// `work` gives the student's study, and may add notes.
  Submission submit(std::string student, auto work) const {
    Submission submission{std::move(student)};
    try {
      Study study = work(submission.notes);
      if (study.runs_own_code())
        throw InputError("its controller is a library, which marking never runs");
      if (study.controller_type() != teacher.controller_type()) {
        submission.notes.push_back(fmt::format("its controller's type is {}, and yours is {}",
                                               study.controller_type(), teacher.controller_type()));
      }
      for (const std::string& warning : study.warnings) {
        if (std::ranges::count(teacher.warnings, warning) == 0) submission.notes.push_back(warning);
      }
      submission.study = std::make_shared<const Study>(std::move(study));
    } catch (const InputError& error) {
      submission.notes = {error.what()};
    }
    return submission;
  }

  const Study& teacher;
  std::span<const std::string> free_keys;
};

void check_count(std::size_t submissions, std::string_view kind) {
  if (submissions == 0) throw InputError(fmt::format("has no {}", kind));
  if (submissions > most_submissions)
    throw InputError(fmt::format("has more than the limit of {} {}", most_submissions, kind));
}

/// The parts of the task that a student's file has changed, if it reads as a study by itself.
std::vector<std::string> changed_parts(const Study& teacher, const std::string& text) try {
  const Study own = read_study({"", text});
  const auto scenarios_of = [](const Study& study) {
    std::vector<std::vector<std::string>> all;
    all.reserve(study.scenarios.size());
    for (const Scenario& each : study.scenarios) all.push_back(scenario_items(each, *study.model));
    return all;
  };
  const auto is_same_range = [](const Range& a, const Range& b) {
    return a.index == b.index && a.span.low == b.span.low && a.span.high == b.span.high;
  };
  std::vector<std::string> parts;
  if (own.robot != teacher.robot) parts.emplace_back("robot");
  if (!std::ranges::equal(own.ranges, teacher.ranges, is_same_range)) parts.emplace_back("ranges");
  if (scenarios_of(own) != scenarios_of(teacher)) parts.emplace_back("scenarios");
  if (own.gates != teacher.gates) parts.emplace_back("gates");
  return parts;
} catch (const InputError&) {
  return {};
}

Study with_controller_of(const Assignment& assignment, const std::string& text,
                         std::vector<std::string>& notes) {
  const Study& teacher = assignment.teacher;
  const TomlNode own = parse_toml(text);
  if (const TomlNode& model = own.required("model");
      lower_case(model.string()) != teacher.model->name)
    model.fail(fmt::format("is {}, and yours is {}", model.string(), teacher.model->name));
  if (own["controller"].members().empty()) throw InputError("has no keys under [controller]");
  if (own["controller"].members().size() > teacher.controller.size())
    own["controller"].fail("has more keys than any controller of this robot");

  StudyEditor editor(teacher);
  const TomlNode given = parse_toml(teacher.source.text);
  for (const TomlNode& member : given["controller"].members()) {
    if (assignment.is_free(member.key)) editor.remove({"controller", member.key});
  }
  std::vector<std::string> set_aside = changed_parts(teacher, text);
  for (const TomlNode& member : own["controller"].members()) {
    const KeyPath path{"controller", member.key};
    const std::optional<std::string> value = toml_value_at(text, path);
    if (!value || value->empty()) member.fail("must be a value, and not a table");
    if (assignment.is_free(member.key)) {
      editor.put(path, *value);
    } else if (value != toml_value_at(teacher.source.text, path)) {
      set_aside.push_back("controller." + member.key);
    }
  }
  if (!set_aside.empty())
    notes.push_back(fmt::format("marked with your {}, not its own", joined_with_and(set_aside)));
  return editor.result();
}

Submissions read_folder(const Assignment& assignment, const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  std::vector<std::string> others;
  for (std::filesystem::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (const std::string name = path_text(entry->path().filename()); name.starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (lower_case(name).ends_with(".toml")) {
      check_count(files.size() + 1, "studies");
      files.push_back(entry->path());
    } else if (!entry->is_directory()) {
      others.push_back(name);
    }
  }
  check_count(files.size(), "studies, whose names end in .toml");
  std::ranges::sort(files);

  Submissions found;
  for (const std::filesystem::path& file : files) {
    const auto work = [&](std::vector<std::string>& notes) {
      return with_controller_of(assignment, read_text(file, largest_submission), notes);
    };
    found.all.push_back(
        assignment.submit(path_text(file.lexically_relative(folder).replace_extension()), work));
  }
  if (!others.empty()) {
    found.caveats.push_back(
        fmt::format("only .toml files are marked, so {} {} passed over", std::ranges::min(others),
                    others.size() == 1 ? "is" : fmt::format("and {} more are", others.size() - 1)));
  }
  return found;
}

struct GainColumn {
  std::size_t cell = 0;
  std::size_t key = 0;
  std::string unit;
};

Study with_gains_of(const Study& teacher, const CsvRow& row, std::span<const GainColumn> columns,
                    const TableNumbers& numbers) {
  std::optional<Study> study;
  for (const GainColumn& column : columns) {
    if (column.cell >= row.cells.size() || row.cells[column.cell].empty()) continue;
    const Parameter& parameter = teacher.model->controller[column.key];
    const std::string& cell = row.cells[column.cell];
    const std::string place = fmt::format("line {}", row.line);
    try {
      // Each key may hand control to another type, so each starts from the study so far.
      StudyEditor editor(study ? *study : teacher);
      const std::string word = lower_case(cell);
      const TomlNode written =
          parse_toml("value = " + (word == "true" || word == "false" ? word : toml_string(word)));
      editor.set_controller(column.key,
                            parameter.is_number()
                                ? numbers.quantity(cell, column.unit, parameter.unit.dimension)
                                : written["value"].value(parameter));
      study = editor.result();
    } catch (const InputError& error) {
      throw InputError(error.cause(), std::string(parameter.key), place);
    }
  }
  if (!study) throw InputError("gives no gains", {}, fmt::format("line {}", row.line));
  return std::move(*study);
}

/// With the heading of the column of names.
std::pair<std::string, std::vector<CsvRow>> rows_with_names(const std::string& text) {
  for (const char* heading : {"student", "name"}) {
    try {
      return {heading, read_csv(text, heading)};
    } catch (const InputError& error) {
      if (!error.cause().starts_with("no header row")) throw;
    }
  }
  throw InputError(R"(no header row has a column "student" or "name")");
}

Submissions read_gain_table(const Assignment& assignment, const std::string& text) {
  const Schema& schema = assignment.teacher.model->controller;
  const auto [names, rows] = rows_with_names(text);
  Submissions found;
  std::size_t name_cell = 0;
  std::vector<GainColumn> columns;
  std::vector<std::size_t> numeric;
  for (std::size_t i = 0; i < rows[0].cells.size(); ++i) {
    const auto [key, symbol] = split_heading(rows[0].cells[i]);
    const auto index = schema.find(key);
    if (key == names) {
      name_cell = i;
    } else if (index && assignment.is_free(key)) {
      if (std::ranges::count(columns, *index, &GainColumn::key) > 0)
        throw InputError("this column appears twice", key, fmt::format("line {}", rows[0].line));
      columns.push_back({i, *index, symbol});
      if (schema[*index].is_number()) numeric.push_back(i);
    } else if (!key.empty()) {
      found.caveats.push_back(fmt::format(
          "the column {} is passed over, as it is no controller key that students may set", key));
    }
  }
  if (columns.empty()) throw InputError("has no column that is a key of the controller");
  check_count(rows.size() - 1, "students");
  // The type comes last, so that it has the last word.
  std::ranges::stable_partition(columns, [](const GainColumn& each) { return each.key != 0; });

  const TableNumbers numbers(rows, numeric);
  for (const CsvRow& row : std::span(rows).subspan(1)) {
    const bool is_named = name_cell < row.cells.size() && !row.cells[name_cell].empty();
    found.all.push_back(assignment.submit(
        is_named ? text_from_csv(row.cells[name_cell]) : fmt::format("line {}", row.line),
        [&](std::vector<std::string>& /*notes*/) {
          return with_gains_of(assignment.teacher, row, columns, numbers);
        }));
  }
  return found;
}

}  // namespace

Submissions read_submissions(const Study& teacher, const std::filesystem::path& path,
                             std::span<const std::string> free_keys) {
  const auto* lesson = teacher.tables.find<Lesson>();
  if (free_keys.empty() && lesson != nullptr) free_keys = lesson->may_set;
  const Assignment assignment{teacher, free_keys};
  std::error_code ignored;
  const bool is_folder = is_directory(path, ignored);
  const std::string table = is_folder ? "" : read_text(path, largest_submission);
  try {
    return is_folder ? read_folder(assignment, path) : read_gain_table(assignment, table);
  } catch (const InputError& error) {
    throw error.within(path_text(path));
  } catch (const std::filesystem::filesystem_error& error) {
    throw InputError(error.code().message(), {}, path_text(path));
  }
}

}  // namespace trundle
