#include "core/analysis/export/export_analysis.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/analysis/descriptors.h"
#include "core/analysis/export/ros_export.h"
#include "core/analysis/job.h"
#include "core/analysis/limits/limits_analysis.h"
#include "core/export/firmware/arduino_sketch.h"
#include "core/export/firmware/c_controller.h"
#include "core/results/result_folder.h"
#include "core/study/firmware/firmware.h"
#include "core/study/format/firmware_format.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

ExportedFile file_from_study(const Job& job, const ExportFormat& format, const std::string& path) {
  const Precision precision = chosen_precision(job.arguments());
  ExportedFile file{&format, path, format.from_study(job.study(), precision), precision};
  constexpr std::string_view understood = "{asked_speed:.3f} {asked_turn_rate:.3f}\n";
  if (format.name == "arduino" && job.study().table<Firmware>().command != understood)
    file.caveats.push_back(
        fmt::format("to drive this sketch in Trundle, set firmware.command = {:?}", understood));
  return file;
}

void check_options(const Job& job, const ExportFormat& format) {
  const Arguments& given = job.arguments();
  limits_request(job);
  if (chosen_precision(given) == Precision::twice && format.name == "arduino" &&
      given.has(option::precision))
    throw InputError("an AVR has no double, so a sketch is always in float", "--precision");
  for (const Option& each : {option::ros, option::merge}) {
    if (given.has(each) && format.from_limits == nullptr)
      throw InputError("is only for the formats nav2 and ros2-control", std::string(each.name));
  }
  if (given.has(option::planner) && !format.takes_planner())
    throw InputError("is only for the format nav2", "--planner");
}

Report export_report(const ExportedFile& file, bool is_saved) {
  Report report{.status = status_of(file.is_proved), .caveats = file.caveats};
  if (is_saved) {
    report.headline = fmt::format("Wrote {}{}", file.path,
                                  file.is_proved ? "" : ", with limits that are not proved");
    report.summary = file.verdict;
  }
  if (file.difference && file.difference->empty()) {
    report.say("Your file has these settings already.");
  } else if (file.difference || !is_saved) {
    report.add(Verbatim{file.difference.value_or(file.text)});
  }
  return report;
}

void save_export(ResultFolder& folder, const ExportedFile& file) {
  folder.write(file.path, file.text);
  if (file.difference) folder.write("changes.diff", *file.difference);
  nlohmann::ordered_json summary{{"export", file.format->name}, {"file", file.path}};
  if (!file.verdict.empty()) summary.update({{"proved", file.is_proved}, {"proof", file.verdict}});
  folder.finish(summary);
}

}  // namespace

Findings export_findings(Job& job, std::shared_ptr<const Limits> proved) {
  const ExportFormat& format = chosen_format(job.arguments());
  format.require(job.study());
  check_options(job, format);
  std::string path =
      format.path_for != nullptr ? format.path_for(job.study()) : std::string(format.file);
  const auto own_file = path_from(job.arguments().text(option::merge));
  if (!own_file.empty()) path = path_text(own_file.filename());
  ResultFolder* folder = job.open_folder();
  if (folder) folder->protect(path);
  ExportedFile file = format.from_study != nullptr
                          ? file_from_study(job, format, path)
                          : ros_export(job, format, path, std::move(proved));
  if (folder && !own_file.empty()) folder->add_input("settings", own_file);
  return findings_of(
      std::move(file),
      [&](const ExportedFile& own) { return export_report(own, folder != nullptr); }, save_export);
}

std::span<const ExportFormat> export_formats() {
  static constexpr std::array<ExportFormat, 5> all{{
      {"nav2", "Nav2 limits", "nav2.yaml", ros::require_nav2, nullptr, ros::nav2_settings},
      {"ros2-control", "ros2_control base", "ros2_control.yaml", ros::require_ros2_control, nullptr,
       ros::ros2_control_settings},
      {"c", "The controller in C", "controller.c",
       [](const Study& study) { controller_in_c(study); }, controller_in_c, nullptr, nullptr, true},
      {"arduino", "An Arduino sketch", "", [](const Study& study) { arduino_sketch(study); },
       [](const Study& study, Precision /*precision*/) { return arduino_sketch(study); }, nullptr,
       sketch_path},
      {"c-header", "A plug-in's header", "trundle_controller.h", [](const Study& /*study*/) {},
       [](const Study& /*study*/, Precision /*precision*/) {
         return std::string(controller_header());
       },
       nullptr},
  }};
  return all;
}

std::vector<Choice> format_choices(const Study& study) {
  std::vector<Choice> choices;
  for (const ExportFormat& format : export_formats()) {
    try {
      // A sketch stays on offer while it lacks only wiring, so that its error can say what.
      if (format.name != "arduino" || !takes_firmware(*study.model)) format.require(study);
      choices.push_back({std::string(format.name), std::string(format.title)});
    } catch (const InputError&) {
      continue;
    }
  }
  return choices;
}

std::vector<Choice> precision_choices(const Study& /*study*/) {
  return {{"", "double"}, {"float", "float"}};
}

std::vector<Choice> release_choices(const Study& /*study*/) {
  return {{"", "Jazzy"}, {"humble", "Humble"}, {"lyrical", "Lyrical"}};
}

std::vector<Choice> planner_choices(const Study& /*study*/) {
  return {{"", "MPPI"}, {"rpp", "Pure Pursuit"}, {"dwb", "DWB"}};
}

Precision chosen_precision(const Arguments& arguments) {
  constexpr std::array<std::string_view, 2> known{"double", "float"};
  const std::string name = lower_case(arguments.text(option::precision));
  if (name == "float") return Precision::single;
  if (name == "double" || !arguments.has(option::precision)) return Precision::twice;
  throw InputError(unknown_name("precision", name, known), "--precision");
}

const ExportFormat& chosen_format(const Arguments& arguments) {
  const std::string name = arguments.text(option::format);
  std::vector<std::string_view> known;
  for (const ExportFormat& each : export_formats()) {
    if (each.name == lower_case(name)) return each;
    known.push_back(each.name);
  }
  throw InputError(arguments.has(option::format)
                       ? unknown_name("format", name, known)
                       : fmt::format("is needed: {}", fmt::join(known, ", ")),
                   "--format");
}

Analysis export_analysis() {
  return {
      .name = "export",
      .summary = "Write proved limits for Nav2 or ros2_control, or the controller as C or a sketch",
      .options = job_options({option::format, option::precision, option::ros, option::planner,
                              option::merge, option::style, option::margin, option::hold}),
      .run = [](Job& job) { return export_findings(job); }};
}

}  // namespace trundle
