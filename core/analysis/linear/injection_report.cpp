#include "core/analysis/linear/injection_report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "core/analysis/linear/linear_plots.h"
#include "core/analysis/linear/measured_margins.h"
#include "core/report/words.h"
#include "core/results/result_folder.h"

namespace trundle {
namespace {

std::string headline_of(const Injection& injection, const Dynamics& dynamics) {
  const std::string_view state = injection.unsettled.is_unstable ? "is unstable"
                                 : injection.doubt(dynamics).empty()
                                     ? "is stable, with margins measured by injection"
                                     : "has no margins that can be trusted";
  return fmt::format("{}, {} {}", capitalised(injection.point), injection.robot, state);
}

std::string describe_probe(const InjectedLoop& loop, std::string_view name) {
  if (loop.lines.empty()) return fmt::format("The {} loop feeds nothing back.", name);
  const auto hertz = [](const MeasuredLine& line) { return line.frequency / (360 * degree); };
  return fmt::format(
      "The {} loop took {} sines from {:.3g} to {:.3g} Hz, which peak together at {:.2g} % of the "
      "drives' limit. Its answer is known to within {:.1f} %.",
      name, loop.lines.size(), hertz(loop.lines.front()), hertz(loop.lines.back()), 100 * loop.peak,
      100 * worst_error(loop.lines));
}

std::optional<double> in_decibels(const std::optional<double>& factor) {
  return factor ? std::optional(20 * std::log10(*factor)) : std::nullopt;
}

void add_margin_columns(Table& table, const std::string& lead, bool is_shown) {
  const auto add = [&](const char* heading, const char* label, const Unit& unit) {
    table.columns.push_back(
        {lead + heading, is_shown ? std::optional<std::string>(label) : files_only, unit, 3});
  };
  add("gain_margin_db", "Gain up", unit::decibel);
  add("lower_gain_margin_db", "Gain down", unit::decibel);
  add("phase_margin_deg", "Phase", unit::deg);
  add("delay_margin_ms", "Delay", unit::ms);
}

/// A row for each robot, operating point and loop.
Table every_margin(const Linearisation& found) {
  const Dynamics& dynamics = *found.main.study->model->dynamics;
  Table table{"linear",
              {{"configuration", "Robot"}, {"operating_point", "Point"}, {"loop", "Loop"}}};
  table.title = "The least that each robot may have";
  add_margin_columns(table, "", false);
  add_margin_columns(table, "assured_", true);
  table.columns.insert(table.columns.end(),
                       {{"crossover_rad_s", files_only, unit::rad_s}, {"doubt", "Doubt"}});
  for (const Injection& each : found.injected) {
    for (std::size_t i = 0; i < each.loops.size(); ++i) {
      const InjectedLoop& loop = each.loops[i];
      std::vector<Cell> row{each.robot, each.point, dynamics.loops[i].name};
      for (const Margins* own : {&loop.estimate, &loop.assured})
        row.insert(row.end(),
                   {in_decibels(own->gain), in_decibels(own->lower_gain), own->phase, own->delay});
      row.insert(row.end(), {loop.estimate.crossover, each.doubt(dynamics)});
      table.add(std::move(row));
    }
  }
  return table;
}

Table every_line(const Linearisation& found) {
  Table table{"frequency",
              file_columns({"configuration", "operating_point", "loop", "frequency_rad_s",
                            "gain_db", "phase_deg", "real", "imaginary", "sensitivity_error"})};
  for (const Injection& each : found.injected) {
    for (std::size_t i = 0; i < each.loops.size(); ++i) {
      const MeasuredGain gain(each.loops[i].lines);
      for (const MeasuredLine& line : each.loops[i].lines) {
        const std::complex own = gain.logarithm(line.frequency);
        table.add({each.robot, each.point, found.main.study->model->dynamics->loops[i].name,
                   line.frequency, in_decibels(std::exp(own.real())), own.imag() / degree,
                   std::exp(own).real(), std::exp(own).imag(), line.error});
      }
    }
  }
  return table;
}

void add_measured_point(Report& report, const Linear& shown, const Injection& injection) {
  report.add(Heading{"Operating point: " + injection.point});
  for (const std::string& sentence : std::span(shown.diagnosis).subspan(1)) report.say(sentence);
  for (std::size_t i = 0; i < injection.loops.size(); ++i) {
    if (injection.loops[i].lines.empty()) continue;
    Table margins = injected_table(injection, i);
    margins.title = capitalised(shown.study->model->dynamics->loops[i].name) + " loop";
    report.add(std::move(margins));
    for (const auto plot : {bode_gain_plot, bode_phase_plot, nyquist_plot})
      report.add(plot({shown, i}));
  }
}

}  // namespace

Linear as_linear(std::shared_ptr<const Study> study, const Injection& injection) {
  const Dynamics& dynamics = *study->model->dynamics;
  Linear linear;
  linear.study = std::move(study);
  linear.point = injection.point;
  linear.robot.name = linear.focus.robot = injection.robot;
  linear.diagnosis = {headline_of(injection, dynamics)};
  if (const std::string doubt = injection.doubt(dynamics); !doubt.empty())
    linear.diagnosis.push_back(as_sentence(doubt));
  for (std::size_t i = 0; i < injection.loops.size(); ++i) {
    const InjectedLoop& loop = injection.loops[i];
    linear.focus.margins.push_back(loop.estimate);
    std::vector<FrequencyPoint>& curve = linear.responses.emplace_back().loop;
    if (loop.peak > 0) linear.diagnosis.push_back(describe_probe(loop, dynamics.loops[i].name));
    if (loop.lines.empty()) continue;
    const MeasuredGain gain(loop.lines);
    for (const double frequency : gain.frequencies(8)) {
      const std::complex own = gain.logarithm(frequency);
      curve.push_back({frequency, std::exp(own), own.imag()});
    }
  }
  return linear;
}

Table injected_table(const Injection& injection, std::size_t loop) {
  const InjectedLoop& own = injection.loops.at(loop);
  Table table{"margins", {{"margin", "Margin"}, {"estimate", "Estimate"}, {"assured", "Assured"}}};
  const auto add = [&](const char* name, const Unit& unit, std::optional<double> Margins::*kind) {
    const auto cell = [&](const std::optional<double>& margin) {
      if (!margin)
        return Cell().shown_as(own.lines.empty() || !own.doubt.empty() ? "–" : "none found");
      const std::string_view times = unit.symbol.empty() ? "×" : "";
      return Cell(*margin, unit)
          .shown_as(fmt::format("{}{}", times, format_quantity(*margin, unit, 3)));
    };
    table.add({name, cell(own.estimate.*kind), cell(own.assured.*kind)});
  };
  add("Gain up", unit::none, &Margins::gain);
  add("Gain down", unit::none, &Margins::lower_gain);
  add("Phase", unit::deg, &Margins::phase);
  add("Delay", unit::ms, &Margins::delay);
  return table;
}

Report injection_report(const Linearisation& found) {
  const Dynamics& dynamics = *found.main.study->model->dynamics;
  Report report{found.main.diagnosis.front(),
                "Your own code has no equations, so sines were added to its efforts in runs on the "
                "lumped equations. The gates judge by the assured figures."};
  report.is_alarming = !found.injected.front().doubt(dynamics).empty();
  std::size_t doubted = 0;
  for (const Injection& each : found.injected) {
    const std::string doubt = each.doubt(dynamics);
    if (each.robot == found.main.robot.name) {
      add_measured_point(report, as_linear(found.main.study, each), each);
      if (!doubt.empty())
        report.caveats.push_back(
            fmt::format("{} has no margins {}: {}", each.robot, each.point, doubt));
    } else if (!doubt.empty()) {
      ++doubted;
    }
  }
  if (doubted > 0)
    report.caveats.push_back(
        fmt::format("{} of the other robots' measurements gave no margins", doubted));
  if (found.injected.back().robot != found.main.robot.name) report.add(every_margin(found));
  return report;
}

void save_injection(ResultFolder& folder, const Linearisation& found) {
  folder.write(every_margin(found));
  folder.write(every_line(found));
  folder.finish({{"method", "injection"},
                 {"operating_point", found.main.point},
                 {"configuration", found.main.robot.name},
                 {"diagnosis", found.main.diagnosis}});
}

}  // namespace trundle
