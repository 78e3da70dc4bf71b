#include <fmt/format.h>

#include "app/cli/command_line.h"
#include "app/cli/keys_report.h"
#include "core/analysis/caveats.h"
#include "core/analysis/job.h"
#include "core/analysis/new_robot/new_robot.h"
#include "core/analysis/registry.h"
#include "core/catalogue/catalogue.h"
#include "core/catalogue/part_report.h"
#include "core/files/built_in_studies.h"
#include "core/files/files.h"
#include "core/robots/models.h"
#include "core/study/floors.h"
#include "core/study/format/lessons.h"
#include "core/study/format/study_reader.h"
#include "core/study/input_error.h"

namespace trundle::cli {
namespace {

constexpr Option copied_study{
    "STUDY_OR_KIND", "",
    "A study to copy; or, with --mass and the other figures, a kind of robot: balancer, "
    "stepper-balancer, diff-drive, skid-steer or mecanum"};
constexpr Option copy_file{"FILE", "", "The study file to write"};
constexpr Option shown_part{"[PART]", "", "Show this part's figures and their sources"};
constexpr Option force_option{"--force", "", "Replace FILE if it exists", Option::Kind::flag};

/// Scripts take the first word of each line for a name.
Findings shelf_of(const std::vector<Study>& studies, std::string name, int width) {
  std::string lines;
  Table table{std::move(name), file_columns({"name", "model", "description"})};
  for (const Study& study : studies) {
    lines += fmt::format("{:<{}} {}\n", study.source.name, width, study.description);
    table.add({study.source.name, study.model->name, study.description});
  }
  return {{.blocks = {Verbatim{std::move(lines)}, std::move(table)}}};
}

std::vector<Study> read_each(std::span<const BuiltInStudy> built_in) {
  std::vector<Study> studies;
  for (const auto& [name, text] : built_in)
    studies.push_back(read_study({std::string(name), std::string(text), true}));
  return studies;
}

Findings list_studies(Job& /*job*/) {
  return shelf_of(read_each(built_in_studies()), "studies", 18);
}

Findings list_presets(Job& /*job*/) {
  Table frictions{.name = "frictions",
                  .columns = {{"wheel", "--wheel on --floor"}},
                  .title = "Friction, as a rough guide:"};
  for (const std::string_view floor : floor_kinds)
    frictions.columns.push_back({std::string(floor), std::string(floor)});
  for (std::size_t wheel = 0; wheel < wheel_kinds.size(); ++wheel) {
    std::vector<Cell> row{wheel_kinds.at(wheel)};
    for (std::size_t floor = 0; floor < floor_kinds.size(); ++floor) {
      const auto friction = usual_friction(wheel, floor);
      row.push_back(Cell(friction).shown_as(friction ? fmt::format("{:.2f}", *friction) : "-"));
    }
    frictions.add(std::move(row));
  }
  Findings findings = shelf_of(read_each(built_in_presets()), "presets", 18);
  findings.report.add(std::move(frictions));
  return findings;
}

Findings list_lessons(Job& /*job*/) { return shelf_of(read_built_in_lessons(), "lessons", 25); }

Findings list_parts(Job& job) {
  const std::vector<Part> catalogue = load_catalogue();
  if (!job.arguments().has(shown_part)) return {catalogue_report(catalogue)};
  return {part_report(find_part(catalogue, job.arguments().text(shown_part)))};
}

Findings list_keys(Job& job) { return {keys_report(*job.study().model)}; }

Findings write_copy(Job& job, const std::string& file) {
  const Study study = load_with_options(job.arguments().text(copied_study), job.arguments());
  for (const std::string& caveat :
       study_caveats(study, job.all_engines().choose(*study.model).name()))
    job.note(caveat, Note::Kind::warning);
  write_file(path_from(file), study.source.text);
  return {{"Wrote " + file}};
}

Findings write_described(Job& job, const described::Description& description,
                         const std::string& file) {
  for (const Option& later :
       {option::wheel, option::floor, option::route, option::corner_radius, option::commands}) {
    if (job.arguments().has(later)) {
      throw InputError("goes with a copy; describe the robot first, and then copy its file",
                       std::string(later.name));
    }
  }
  const Model& model = model_named(description.kind->model);
  const Engines& engines = job.all_engines();
  const NewRobot robot = make_robot(description, {&engines.quickest(model), &engines.choose(model)},
                                    job.analysis_control(), job.arguments().list(option::set));
  write_file(path_from(file), robot.study.source.text);
  Report report = new_robot_report(robot);
  report.summary += "\nWrote " + file;
  return {std::move(report)};
}

std::string unused_file(const Job& job) {
  std::string file = job.arguments().text(copy_file);
  std::error_code ignored;
  if (exists(path_from(file), ignored) && !job.arguments().has(force_option))
    throw InputError("already exists; add --force to replace it", {}, file);
  return file;
}

Findings write_new(Job& job) {
  const std::string file = unused_file(job);
  const auto description = described_robot(job.arguments().text(copied_study), job.arguments());
  return description ? write_described(job, *description, file) : write_copy(job, file);
}

std::vector<Option> new_options() {
  std::vector options{copied_study,     copy_file,     option::set,   option::part,
                      option::wheel,    option::floor, option::route, option::corner_radius,
                      option::commands, option::jobs,  force_option};
  std::ranges::copy(description_options(), std::back_inserter(options));
  return options;
}

Findings write_handout(Job& job) {
  const std::string file = unused_file(job);
  write_file(path_from(file), without_answers(job.study()));
  return {{"Wrote " + file}};
}

}  // namespace

std::vector<Analysis> all_commands() {
  std::vector<Analysis> commands{
      {"studies", "List the built-in studies", {}, list_studies},
      {"presets",
       "List the robot classes, each of which is a study too, and the usual frictions",
       {},
       list_presets},
      {"lessons", "List the built-in lessons, each of which is a study too", {}, list_lessons},
      {"parts",
       "List the catalogue's motors, IMUs and packs, or show one",
       {shown_part},
       list_parts},
      {"new", "Write a study for a robot that you describe, or a commented copy of a study",
       new_options(), write_new},
      {"handout",
       "Write a copy of a lesson without its answers",
       {option::study, copy_file, option::set, force_option},
       write_handout},
      {"keys", "List every key, gate and column of a study's robot", {option::study}, list_keys}};
  commands.insert(commands.end(), all_analyses().begin(), all_analyses().end());
  for (Analysis& command : commands) command.options.push_back(json_option);
  return commands;
}

}  // namespace trundle::cli
