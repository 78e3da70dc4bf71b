#include "core/analysis/study_options.h"

#include "core/analysis/common_options.h"
#include "core/analysis/compare/comparison.h"
#include "core/catalogue/picking.h"
#include "core/files/files.h"
#include "core/import/logs/command_log.h"
#include "core/run/consent.h"
#include "core/study/format/route_format.h"
#include "core/study/format/study_editor.h"
#include "core/study/format/study_reader.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

Scenario scenario_from_route_file(const Study& study, const Arguments& arguments) {
  const double radius =
      arguments.has(option::corner_radius)
          ? option_value(option::corner_radius, arguments.text(option::corner_radius),
                         corner_radius_parameter)
          : 0;
  return route_scenario(study,
                        std::make_shared<const Route>(
                            read_waypoints(path_from(arguments.text(option::route))), radius),
                        std::string(loaded_route));
}

}  // namespace

Study read_with_options(const StudySource& source, const Arguments& arguments) {
  const auto& parts = arguments.list(option::part);
  auto assignments = arguments.list(option::set);
  if (const auto seed = arguments.count(option::seed, 0, largest_seed))
    assignments.push_back("seed=" + std::to_string(*seed));
  const auto file = path_from(arguments.text(option::plugin));
  if (arguments.has(option::plugin)) {
    assignments.insert(
        assignments.end(),
        {"controller.type=plugin",
         "hardware.plugin=" + toml_string(path_text(absolute(file).lexically_normal()))});
  }
  const auto firmware = path_from(arguments.text(option::firmware));
  if (arguments.has(option::firmware)) {
    if (arguments.has(option::plugin))
      throw InputError("--plugin and --firmware do not go together");
    assignments.insert(assignments.end(),
                       {"controller.type=firmware",
                        "firmware.file=" + toml_string(path_text(resolved(firmware)))});
  }
  Study study = with_named_code(read_with_parts(source, parts, assignments), arguments);
  if (arguments.has(option::wheel) != arguments.has(option::floor))
    throw InputError("--wheel and --floor go together");
  if (arguments.has(option::corner_radius) && !arguments.has(option::route))
    throw InputError("needs --route", "--corner-radius");
  if (!arguments.has(option::wheel) && !arguments.has(option::route) &&
      !arguments.has(option::commands))
    return study;

  StudyEditor editor(study);
  if (arguments.has(option::wheel))
    editor.set_friction(
        guess_friction(arguments.text(option::wheel), arguments.list(option::floor)));
  const auto add_afresh = [&](const Scenario& scenario) {
    editor.add_scenario(scenario);
    if (const Scenario* earlier = study.find_scenario(scenario.name))
      editor.remove(StudyEditor::path_of(*earlier));
  };
  if (arguments.has(option::route)) add_afresh(scenario_from_route_file(study, arguments));
  if (arguments.has(option::commands)) {
    Scenario scenario = read_command_log(path_from(arguments.text(option::commands)), *study.model);
    scenario.name = loaded_commands;
    add_afresh(scenario);
  }
  return editor.result();
}

}  // namespace trundle
