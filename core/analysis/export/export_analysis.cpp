#include "core/analysis/export/export_analysis.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/analysis/descriptors.h"
#include "core/analysis/job.h"
#include "core/analysis/limits/limits.h"
#include "core/analysis/limits/limits_analysis.h"
#include "core/export/firmware/arduino_sketch.h"
#include "core/export/firmware/c_controller.h"
#include "core/results/result_folder.h"
#include "core/study/firmware/firmware.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

ros::StatedLimits stated(const Limits& limits) {
  ros::StatedLimits all{.study = &limits.fleet->study(),
                        .values = limits.recommendation.values,
                        .margin = limits.margin,
                        .is_proved = limits.is_proved(),
                        .verdict = limits.verdict(),
                        .stop = describe_stop(limits),
                        .robots = limits.binding_robots(false)};
  for (std::size_t i = 0; i < limit::count; ++i) {
    const auto [which, robot] = limits.recommendation.bindings.at(i);
    all.reasons.at(i) =
        limits.request.held.at(i)
            ? "your own choice"
            : fmt::format("bound by {}, for the robot {}", constraint::names.at(which),
                          limits.fleet->configuration(robot).name);
  }
  return all;
}

ExportedFile exported_file(const Job& job, const ExportFormat& format, const std::string& path) {
  const LimitsRequest request = limits_request(job);
  const Precision precision = chosen_precision(job.arguments());
  if (format.from_study != nullptr) {
    ExportedFile file{&format, path, format.from_study(job.study(), precision), precision};
    constexpr std::string_view understood = "{asked_speed:.3f} {asked_turn_rate:.3f}\n";
    if (format.name == "arduino" && job.study().table<Firmware>().command != understood)
      file.caveats.push_back(
          fmt::format("to drive this sketch in Trundle, set firmware.command = {:?}", understood));
    return file;
  }
  const Limits limits = job.finished(find_limits(std::make_shared<const Fleet>(job.shared_study()),
                                                 job.engine(), request, job.control()));
  return {&format,
          path,
          format.from_limits(stated(limits)),
          precision,
          limits.verdict(),
          limits.is_proved(),
          limits.caveats()};
}

void save_export(ResultFolder& folder, const ExportedFile& file) {
  folder.write(file.path, file.text);
  nlohmann::ordered_json summary{{"export", file.format->name}, {"file", file.path}};
  if (!file.verdict.empty()) summary.update({{"proved", file.is_proved}, {"proof", file.verdict}});
  folder.finish(summary);
}

Findings run_export(Job& job) {
  const ExportFormat& format = chosen_format(job.arguments());
  format.require(job.study());
  if (format.name == "arduino" && job.arguments().has(option::precision) &&
      chosen_precision(job.arguments()) == Precision::twice)
    throw InputError("an AVR has no double, so a sketch is always in float", "--precision");
  const std::string path =
      format.path_for != nullptr ? format.path_for(job.study()) : std::string(format.file);
  const ResultFolder* folder = job.open_folder();
  if (folder) folder->protect(path);
  const auto report_of = [&](const ExportedFile& file) {
    Report report{.status = status_of(file.is_proved), .caveats = file.caveats};
    if (folder) {
      report.headline = fmt::format("Wrote {}{}", path,
                                    file.is_proved ? "" : ", with limits that are not proved");
      report.summary = file.verdict;
    } else {
      report.add(Verbatim{file.text});
    }
    return report;
  };
  return findings_of(exported_file(job, format, path), report_of, save_export);
}

}  // namespace

std::span<const ExportFormat> export_formats() {
  static constexpr std::array<ExportFormat, 5> all{{
      {"nav2", "Nav2 limits", "nav2.yaml", ros::require_nav2, nullptr, ros::nav2_yaml},
      {"ros2-control", "ros2_control base controller", "ros2_control.yaml",
       ros::require_ros2_control, nullptr, ros::ros2_control_yaml},
      {"c", "The controller in C", "controller.c",
       [](const Study& study) { controller_in_c(study); }, controller_in_c, nullptr, nullptr, true},
      {"arduino", "An Arduino sketch", "", [](const Study& study) { arduino_sketch(study); },
       [](const Study& study, Precision /*precision*/) { return arduino_sketch(study); }, nullptr,
       sketch_path},
      {"c-header", "The header for your own controller", "trundle_controller.h",
       [](const Study& /*study*/) {},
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
      format.require(study);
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
      .options = job_options({option::format, option::precision, option::margin, option::hold}),
      .run = run_export};
}

}  // namespace trundle
