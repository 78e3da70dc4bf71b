#include "core/analysis/calibrate/calibrate_analysis.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "core/analysis/descriptors.h"
#include "core/analysis/fit/fit_analysis.h"
#include "core/analysis/job.h"
#include "core/report/words.h"
#include "core/results/result_folder.h"
#include "core/study/capabilities.h"
#include "core/study/fitting.h"
#include "core/study/format/study_editor.h"

namespace trundle {
namespace {

Table wheel_sizes_table(const Calibration& calibration) {
  const WheelSizes& believed = calibration.believed;
  const WheelSizes& corrected = calibration.corrected;
  Table table{"sizes",
              {{"size", ""},
               {"believed_m", "Believed", unit::mm, 5, true},
               {"corrected_m", "Corrected", unit::mm, 5, true}},
              {{"Track", believed.track, corrected.track}}};
  if (calibration.study->model->has<SteersBySides>()) {
    table.add({"Left wheel radius", believed.left_radius, corrected.left_radius});
    table.add({"Right wheel radius", believed.right_radius, corrected.right_radius});
  } else {
    table.add({"Wheel radius", believed.radius(), corrected.radius()});
  }
  return table;
}

Table returns_table(const Calibration& calibration) {
  Table table{"calibration",
              file_columns({"run", "direction", "x_before_m", "y_before_m", "x_after_m",
                            "y_after_m", "turn_before_rad", "turn_after_rad"})};
  for (const auto& [name, course, before, after, turn_before, turn_after] : calibration.returns) {
    table.add(
        {name, course_name(course), before.x, before.y, after.x, after.y, turn_before, turn_after});
  }
  return table;
}

std::size_t spins_in(const Calibration& calibration) {
  return static_cast<std::size_t>(
      std::ranges::count(calibration.returns, Course::spin, &Calibration::Return::course));
}

std::string improvement(const Calibration& calibration) {
  std::vector<std::string> sentences;
  const std::size_t spins = spins_in(calibration);
  if (spins < calibration.returns.size()) {
    sentences.push_back(fmt::format("The mean end error goes from {:.1f} mm to {:.1f} mm.",
                                    1000 * calibration.error_before,
                                    1000 * calibration.error_after));
  }
  double before = 0;
  double after = 0;
  for (const Calibration::Return& each : calibration.returns) {
    if (each.course != Course::spin) continue;
    before += std::abs(*each.turn_before) / degree / static_cast<double>(spins);
    after += std::abs(*each.turn_after) / degree / static_cast<double>(spins);
  }
  if (spins > 0)
    sentences.push_back(
        fmt::format("The mean error of a spin goes from {:.1f}° to {:.1f}°.", before, after));
  return fmt::format("{}", fmt::join(sentences, " "));
}

Plot spins_plot(const Calibration& calibration) {
  Plot plot{"Errors of the spins", {"Run"}, {"Further to the left", unit::deg}};
  plot.rules = {{Lie::horizontal, 0, pens::reference}};
  for (const Calibration::Return& each : calibration.returns) {
    const auto place = static_cast<double>(plot.x.categories.size());
    plot.x.categories.push_back(each.name);
    plot.marks.push_back({{place, *each.turn_before}, Symbol::ring, hue::ink});
    plot.marks.push_back({{place, *each.turn_after}, Symbol::dot, hue::ink});
  }
  plot.legend = {{"before", {hue::ink}, Symbol::ring}, {"corrected", {hue::ink}, Symbol::dot}};
  return plot;
}

Report calibration_report(const Calibration& calibration) {
  Report report{.headline = "Calibrated from " + counted(calibration.returns.size(), "run"),
                .summary = improvement(calibration),
                .blocks = {wheel_sizes_table(calibration), returns_plot(calibration)},
                .caveats = calibration.caveats};
  report.add(Bullets{"Notes", calibration.notes});
  return report;
}

void save_calibration(ResultFolder& folder, const Calibration& calibration) {
  StudyEditor editor(*calibration.study);
  adopt_calibration(editor, calibration);
  editor.write_in_si();
  folder.write("study.toml", editor.result().source.text);
  folder.write(returns_table(calibration));
  const WheelSizes& sizes = calibration.corrected;
  nlohmann::ordered_json summary({{"track", sizes.track},
                                  {"wheel_radius", sizes.radius()},
                                  {"left_wheel_radius", sizes.left_radius},
                                  {"right_wheel_radius", sizes.right_radius},
                                  {"left_diameter", 2 * sizes.left_radius},
                                  {"right_diameter", 2 * sizes.right_radius},
                                  {"drawn_track", calibration.drawn_track},
                                  {"drawn_wheel_radius", calibration.drawn_radius},
                                  {"eb", sizes.track / calibration.believed.track},
                                  {"ed", sizes.right_radius / sizes.left_radius},
                                  {"error_before_m", calibration.error_before},
                                  {"error_after_m", calibration.error_after},
                                  {"systematic_error_before_m", calibration.systematic_before},
                                  {"systematic_error_after_m", calibration.systematic_after},
                                  {"notes", calibration.notes}});
  if (calibration.sideways_scale) summary["sideways_scale"] = *calibration.sideways_scale;
  folder.finish(summary);
}

// clang-format off
constexpr Option run_files{"RUNS", "", "Tables of return errors, or logs of ticks and true poses", Option::Kind::repeated};
constexpr Option square_side = quantity_option("--side", "LENGTH", side_parameter.help, side_parameter);
constexpr Option wheel_ticks = quantity_option("--ticks-per-turn", "N", "Of a wheel, for logs with no metadata file (default: the study's encoder_counts)", ticks_parameter);
// clang-format on

std::string cannot_be_calibrated(const Study& study) {
  if (study.model->has<DrivenWheels>()) return {};
  return fmt::format("it corrects the odometry of wheels, which {} does not have",
                     study.model->name);
}

Findings run_calibrate(Job& job) {
  const Arguments& arguments = job.arguments();
  return calibrate_from(job, {paths_given(arguments, run_files), arguments.list(option::log_column),
                              arguments.quantity(square_side), arguments.quantity(wheel_ticks)});
}

}  // namespace

Plot returns_plot(const Calibration& calibration) {
  if (spins_in(calibration) == calibration.returns.size()) return spins_plot(calibration);
  Plot plot{"End errors", {"Along the first leg", unit::mm}, {"To the left", unit::mm}, true};
  plot.rules = {{Lie::horizontal, 0, pens::reference}, {Lie::vertical, 0, pens::reference}};
  for (const Course course : all_courses) {
    if (course == Course::spin) continue;
    const Colour colour = hue::line(static_cast<std::size_t>(course));
    const std::size_t before = plot.marks.size();
    for (const Calibration::Return& each : calibration.returns) {
      if (each.course != course) continue;
      plot.marks.push_back({{each.before.x, each.before.y}, Symbol::ring, colour});
      plot.marks.push_back({{each.after.x, each.after.y}, Symbol::dot, colour});
    }
    if (plot.marks.size() > before)
      plot.legend.push_back({.text = std::string(course_name(course)), .fill = colour});
  }
  plot.legend.push_back({"before", {hue::ink}, Symbol::ring});
  plot.legend.push_back({"corrected", {hue::ink}, Symbol::dot});
  return plot;
}

Findings calibrate_from(const Job& job, CalibrationFiles given) {
  const CalibrationRuns runs = read_calibration_runs(job.study(), given);
  return findings_of(calibrate(job.shared_study(), runs), calibration_report,
                     [files = given.files](ResultFolder& folder, const Calibration& found) {
                       record_logs(folder, files);
                       save_calibration(folder, found);
                     });
}

Analysis calibrate_analysis() {
  return {
      .name = "calibrate",
      .summary =
          "Correct the track and the wheel radii from squares, spins, straight runs and free paths",
      .options = {option::study, run_files, square_side, wheel_ticks, option::log_column,
                  option::set, option::part, option::out, option::strict},
      .run = run_calibrate,
      .refusal = cannot_be_calibrated,
      .main_file = "calibration.csv"};
}

}  // namespace trundle
