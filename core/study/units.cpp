#include "core/study/units.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>
#include <vector>

#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

using enum Dimension;
// clang-format off
constexpr auto known_units = std::to_array<Unit>({
    unit::percent,
    unit::m, {"cm", length, 0.01}, unit::mm, {"in", length, 0.0254}, {"ft", length, 0.3048},
    unit::kg, {"g", mass, 1e-3}, {"lb", mass, 0.45359237},
    unit::s, unit::ms, {"us", time, 1e-6}, unit::minute, unit::hour,
    unit::rad, {"deg", angle, degree}, unit::deg, {"mrad", angle, 1e-3},
    unit::m_s, {"cm/s", speed, 0.01}, {"mm/s", speed, 1e-3}, {"km/h", speed, 1 / 3.6},
    unit::rad_s, {"deg/s", turn_rate, degree}, unit::deg_s, unit::rpm,
    unit::m_s2, unit::rad_s2, {"deg/s²", turn_acceleration, degree}, {"°/s²", turn_acceleration, degree},
    unit::newton, {"kN", force, 1e3},
    unit::n_m, {"N·cm", torque, 0.01}, {"mN·m", torque, 1e-3}, {"kgf·cm", torque, 0.0980665}, {"kg·cm", torque, 0.0980665},
    {"gf·cm", torque, 9.80665e-5}, {"g·cm", torque, 9.80665e-5}, {"oz·in", torque, 0.00706155183}, {"lb·in", torque, 0.112984829},
    unit::kg_m2, {"kg·cm²", inertia, 1e-4}, unit::g_cm2, {"kg·mm²", inertia, 1e-6}, {"oz·in²", inertia, 1.82899783e-5},
    unit::volt, {"mV", voltage, 1e-3},
    unit::ampere, {"mA", current, 1e-3},
    unit::ohm, {"ohm", resistance}, {"mΩ", resistance, 1e-3}, {"mohm", resistance, 1e-3},
    unit::hz, {"kHz", frequency, 1e3}, {"MHz", frequency, 1e6}, unit::per_s,
    unit::n_per_m, {"N/mm", stiffness, 1e3},
    unit::n_s_per_m, {"kg/s", damping}, unit::n_m_s, {"N·m·s/rad", turn_damping},
    unit::joule, {"kJ", energy, 1e3}, unit::watt_hour, {"kWh", energy, 3.6e6},
    unit::watt, {"kW", power, 1e3}, unit::ampere_hour, {"mAh", charge, 3.6}, unit::m2,
    {"H", inductance}, unit::millihenry, {"µH", inductance, 1e-6},
    {"F", capacitance}, {"mF", capacitance, 1e-3}, unit::microfarad,
    unit::n_m_per_rad, {"N·m/deg", turn_stiffness, 1 / degree},
    unit::celsius, {"degC", temperature}, {"C", temperature},
    unit::kelvin_per_watt, {"°C/W", thermal_resistance},
    unit::deg_s_root_hz, {"deg/s/√Hz", turn_rate_density, degree}, {"rad/s/√Hz", turn_rate_density},
    unit::micro_g_root_hz, {"mg/√Hz", acceleration_density, 9.80665e-3}, {"m/s²/√Hz", acceleration_density},
    unit::decibel,
});

constexpr auto dimension_names = std::to_array<std::string_view>({
    "a plain number", "a length", "a mass", "a time", "an angle", "a speed", "a rate of turn",
    "an acceleration", "an angular acceleration", "a force", "a torque", "a moment of inertia",
    "a voltage", "a current", "a resistance", "a frequency", "a stiffness", "a damping",
    "a rotary damping", "an energy", "a power", "a charge", "an area", "an inductance",
    "a capacitance", "a rotary stiffness", "a temperature", "a thermal resistance",
    "a gyro's noise density", "an accelerometer's noise density", "a level",
});
// clang-format on

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

/// Makes "N m", "N*m" and "Nm" equal, and "m/s^2" and "m/s²".
std::string spelling(std::string_view symbol) {
  std::string text = lower_case(symbol);
  for (const auto* filler : {"·", "⋅", "*", " ", "^", ".", "-"}) text = replaced(text, filler, "");
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> synonyms{
      {{"²", "2"},
       {"µ", "u"},
       {"μ", "u"},
       {"degrees", "deg"},
       {"º", "°"},
       {"sec", "s"},
       {"sqrt(hz)", "√hz"},
       {"rthz", "√hz"}}};
  for (const auto& [from, to] : synonyms) text = replaced(text, from, to);
  return text;
}

std::string_view name_of(Dimension dimension) {
  return dimension_names.at(static_cast<std::size_t>(dimension));
}

Unit find_unit(std::string_view symbol, Dimension dimension) {
  const std::string wanted = spelling(symbol);
  const auto* found = std::ranges::find_if(
      known_units, [&](const Unit& known) { return spelling(known.symbol) == wanted; });
  if (found != known_units.end() && found->dimension == dimension) return *found;

  std::vector<std::string_view> fitting;
  for (const Unit& known : known_units) {
    if (known.dimension == dimension) fitting.push_back(known.symbol);
  }
  const std::string fault =
      found == known_units.end()
          ? fmt::format("unknown unit \"{}\"", symbol)
          : fmt::format("wrong unit: \"{}\" measures {}", symbol, name_of(found->dimension));
  throw InputError(fmt::format(
      "{}; this is {} ({})", fault, name_of(dimension),
      dimension == number ? "with no unit, or %" : fmt::format("{}", fmt::join(fitting, ", "))));
}

/// Reads the number at the front of `text` and leaves the rest.
std::optional<double> take_number(std::string& text) {
  text = replaced(replaced(replaced(text, "−", "-"), "\u00a0", " "), "\u202f", " ");
  text = trimmed(text);
  if (text.starts_with('+')) text.erase(0, 1);
  std::ranges::replace(text, ',', '.');
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || !std::isfinite(value)) return std::nullopt;
  text = trimmed(std::string_view(end));
  return value;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  std::string rest(text);
  const auto value = take_number(rest);
  return rest.empty() ? value : std::nullopt;
}

Quantity parse_quantity(std::string_view text, Dimension dimension) {
  std::string rest(text);
  const auto value = take_number(rest);
  if (!value || rest.starts_with('.')) {
    throw InputError(fmt::format("\"{}\" is not a finite number", text));
  }
  if (rest.empty()) return {*value, std::nullopt};
  const Unit written = find_unit(rest, dimension);
  // Dividing makes "140 mm" the very same number as 0.14.
  const double per_si = std::round(1 / written.si);
  const bool is_decimal = std::abs(per_si * written.si - 1) < 1e-12;
  return {is_decimal ? *value / per_si : *value * written.si, written};
}

std::optional<double> parse_any_quantity(std::string_view text) {
  std::string rest(text);
  const auto value = take_number(rest);
  if (!value || rest.empty()) return value;
  const std::string wanted = spelling(rest);
  for (const Unit& known : known_units) {
    if (spelling(known.symbol) == wanted) return parse_quantity(text, known.dimension).si;
  }
  return std::nullopt;
}

std::string format_quantity(double si, const Unit& unit, int digits) {
  const double shown = si / unit.si + 0.0;  // adding zero turns −0 into 0
  const bool is_long_integer = std::abs(shown) >= std::pow(10, digits) - 1 && std::abs(shown) < 1e9;
  const std::string text =
      is_long_integer ? fmt::format("{:.0f}", shown) : fmt::format("{:.{}g}", shown, digits);
  const bool is_tight =
      unit.symbol.empty() || (unit.symbol.starts_with("°") && unit.dimension != temperature);
  return fmt::format("{}{}{}", text, is_tight ? "" : " ", unit.symbol);
}

std::string format_duration(double seconds) {
  if (seconds < 100) return fmt::format("{:.{}f} s", seconds, seconds < 10 ? 1 : 0);
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

std::string_view column_suffix(Dimension dimension) {
  constexpr std::array<std::string_view, dimension_names.size()> suffixes{"_ratio",
                                                                          "_m",
                                                                          "_kg",
                                                                          "_s",
                                                                          "_rad",
                                                                          "_m_s",
                                                                          "_rad_s",
                                                                          "_m_s2",
                                                                          "_rad_s2",
                                                                          "_n",
                                                                          "_n_m",
                                                                          "_kg_m2",
                                                                          "_v",
                                                                          "_a",
                                                                          "_ohm",
                                                                          "_hz",
                                                                          "_n_per_m",
                                                                          "_n_s_per_m",
                                                                          "_n_m_s",
                                                                          "_j",
                                                                          "_w",
                                                                          "_c",
                                                                          "_m2",
                                                                          "_h",
                                                                          "_f",
                                                                          "_n_m_per_rad",
                                                                          "_deg_c",
                                                                          "_k_per_w",
                                                                          "_rad_s_root_hz",
                                                                          "_m_s2_root_hz",
                                                                          "_db"};
  return suffixes.at(static_cast<std::size_t>(dimension));
}

std::string format_exact(double value) { return fmt::format("{}", value + 0.0); }

}  // namespace trundle
