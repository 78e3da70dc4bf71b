#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numbers>

#include "core/analysis/linear/linear_analysis.h"
#include "core/analysis/linear/linear_plots.h"
#include "core/math/rounding.h"
#include "core/report/words.h"

namespace trundle {
namespace {

std::string with_minus_signs(std::string_view text) {
  std::string shown;
  for (const char letter : text) shown += letter == '-' ? "−" : std::string(1, letter);
  return shown;
}

/// "13.99, 0, −0.4 ± 2.2j"
std::string describe_poles(std::span<const Pole> poles) {
  std::vector<std::string> parts;
  for (const Pole pole : poles) {
    const double real = without_noise(pole.real());
    if (pole.imag() == 0) parts.push_back(fmt::format("{:.5g}", real));
    if (pole.imag() > 0) parts.push_back(fmt::format("{:.4g} ± {:.4g}j", real, pole.imag()));
  }
  return with_minus_signs(fmt::format("{}", fmt::join(parts, ", ")));
}

Table matrix_table(const std::string& name, const Rows& matrix, const std::vector<Signal>& rows,
                   const std::vector<Signal>& columns) {
  Table table{name, {{"of", name}}};
  for (const Signal& column : columns)
    table.columns.push_back(named({std::string(column.name), std::string(column.name)}));
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    std::vector<Cell> row{rows.at(i).name};
    for (const double value : matrix[i]) {
      row.push_back(Cell(value).shown_as(
          with_minus_signs(fmt::format("{:.5g}", std::abs(value) < 1e-12 ? 0 : value))));
    }
    table.add(std::move(row));
  }
  return table;
}

/// Each period of delay adds a pole, and only the least stable tell anything.
std::string describe_closed_loop(std::span<const Pole> poles) {
  constexpr std::size_t most = 16;
  return fmt::format("The closed loop's poles are {} rad/s{}.",
                     describe_poles(poles.first(std::min(most, poles.size()))),
                     poles.size() > most ? ", and more" : "");
}

std::string describe_unstable(const Linear& linear) {
  constexpr std::size_t most_named = 8;
  if (linear.unstable == 0) return {};
  std::vector<std::string_view> names;
  for (const ClosedLoop& each : linear.cloud) {
    if (each.stability == Stability::unstable && names.size() < most_named)
      names.emplace_back(each.robot);
  }
  return fmt::format("Unstable: {}{}. Only stable robots have gain and phase margins.",
                     fmt::join(names, ", "), linear.unstable > most_named ? " and more" : "");
}

/// The answers come first, and the poles that they follow from last.
void add_operating_point(Report& report, const Linear& linear) {
  report.add(Heading{"Operating point: " + linear.point});
  const bool is_headline = linear.diagnosis.front() == report.headline;
  report.say(
      fmt::format("{}", fmt::join(std::span(linear.diagnosis).subspan(is_headline ? 1 : 0), "\n")));
  report.say(describe_unstable(linear));
  for (std::size_t i = 0; i < linear.worst.size(); ++i) {
    Table margins = margins_table(linear, i);
    margins.title = capitalised(linear.study->model->dynamics->loops[i].name) + " loop";
    report.add(std::move(margins));
    for (const auto plot : {step_plot, bode_gain_plot, bode_phase_plot, nyquist_plot})
      report.add(plot({linear, i}));
    if (const auto& peak = linear.responses[i].sensitivity_peak) {
      report.add(sensitivity_functions_plot({linear, i}));
      report.say(fmt::format("Its sensitivity peaks at ×{:.3g} ({:+.1f} dB), near {:.3g} Hz.",
                             peak->value, 20 * std::log10(peak->value),
                             peak->frequency / (2 * std::numbers::pi)));
    }
  }
  report.say(describe_plant(linear) + '\n' + describe_closed_loop(linear.focus.poles));
  report.add(pole_map(linear, nullptr, PoleView::slow));
  report.add(damping_table(linear));
}

}  // namespace

std::string describe_plant(const Linear& linear) {
  const Plant& plant = linear.plant;
  return fmt::format("The plant's poles are {} rad/s. {} {}", describe_poles(plant.poles),
                     plant.controllability, plant.observability);
}

std::string describe_other_point(const Linear& other) {
  std::string text = fmt::format("{}, it is {}", capitalised(other.point),
                                 describe_stability(other.focus.stability));
  if (other.cloud.size() > 1) {
    text += fmt::format(", and {} of the {} {} unstable",
                        other.unstable == 0 ? "none" : std::to_string(other.unstable),
                        other.cloud.size(), other.unstable > 1 ? "are" : "is");
  }
  return text + '.';
}

Table margins_table(const Linear& linear, std::size_t loop, bool has_decibels) {
  const bool is_stable =
      ShownLoop{linear, loop}.has_feedback() && linear.focus.stability == Stability::stable;
  Table table{"margins", {{"margin", "Margin"}, named({"own", linear.focus.robot})}};
  if (linear.cloud.size() > 1) {
    table.columns.push_back({"worst", linear.unstable > 0
                                          ? "worst found"
                                          : fmt::format("worst of {}", linear.cloud.size())});
  }
  const auto add = [&](const char* name, const Unit& unit, const std::optional<double>& own,
                       const std::optional<WorstMargin>& worst) {
    const auto cell = [&](const std::optional<double>& margin, bool is_unlimited) {
      if (!margin) return Cell().shown_as(is_unlimited ? "no limit" : "–");
      const bool is_factor = unit.symbol.empty();
      std::string text = (is_factor ? "×" : "") + format_quantity(*margin, unit, 3);
      if (is_factor && has_decibels) text += fmt::format(" ({:+.1f} dB)", 20 * std::log10(*margin));
      return Cell(*margin, unit).shown_as(with_minus_signs(text)).alarming(*margin < 0);
    };
    table.add({name, cell(own, is_stable)});
    if (linear.cloud.size() > 1)
      table.rows.back().push_back(cell(worst ? std::optional(worst->value) : std::nullopt,
                                       is_stable && linear.unstable == 0));
  };
  const Margins& own = linear.focus.margins.at(loop);
  const WorstMargins& worst = linear.worst.at(loop);
  add("Gain up", unit::none, own.gain, worst.gain);
  add("Gain down", unit::none, own.lower_gain, worst.lower_gain);
  add("Phase", unit::deg, own.phase, worst.phase);
  add("Delay", unit::ms, own.delay, worst.delay);
  return table;
}

Table damping_table(const Linear& linear) {
  constexpr std::size_t most = 12;
  constexpr Unit turns{"Hz", Dimension::frequency, 2 * std::numbers::pi};
  Table table{"damping",
              {{"pole", "Pole (rad/s)"},
               {"damping_ratio", "Damping ratio", unit::none, 3},
               {"natural_frequency_hz", "Natural frequency", turns, 3}}};
  for (const Pole& pole : linear.focus.poles) {
    if (pole.imag() < 0 || table.rows.size() == most) continue;
    table.add({describe_poles({&pole, 1}), Cell(damping_ratio(pole)).alarming(pole.real() > 1e-6),
               std::abs(pole)});
  }
  return table;
}

std::array<Table, 4> matrix_tables(const Linear& linear) {
  const Dynamics& dynamics = *linear.study->model->dynamics;
  const Plant& plant = linear.plant;
  return {matrix_table("A", plant.a, dynamics.states, dynamics.states),
          matrix_table("B", plant.b, dynamics.states, dynamics.inputs),
          matrix_table("C", plant.c, dynamics.outputs, dynamics.states),
          matrix_table("D", plant.d, dynamics.outputs, dynamics.inputs)};
}

Report linear_report(const Linearisation& found) {
  Report report{found.main.diagnosis.front(), found.locus ? found.locus->summary : ""};
  report.is_alarming = found.main.focus.stability == Stability::unstable;
  report.caveats = linear_caveats(found.main);
  add_operating_point(report, found.main);
  if (found.locus) report.add(root_locus_plot(found.main, *found.locus, PoleView::slow));
  for (const Linear& other : found.others) add_operating_point(report, other);
  return report;
}

}  // namespace trundle
