#pragma once

#include <numbers>
#include <optional>
#include <string>
#include <string_view>

namespace trundle {

enum class Dimension {
  number,
  length,
  mass,
  time,
  angle,
  speed,
  turn_rate,
  acceleration,
  turn_acceleration,
  force,
  torque,
  inertia,
  voltage,
  current,
  resistance,
  frequency,
  stiffness,
  damping,
  turn_damping,
  energy,
  power,
  charge,
  area,
  inductance,
  capacitance,
  turn_stiffness,
  temperature,
  thermal_resistance,
  turn_rate_density,
  acceleration_density,
  level,
};

struct Unit {
  std::string_view symbol;  ///< as shown to people; files may use it too
  Dimension dimension = Dimension::number;
  double si = 1;  ///< one of this unit, in SI
};

inline constexpr double degree = std::numbers::pi / 180;
inline constexpr double standard_gravity = 9.80665;  // m/s², the g of data sheets

namespace unit {
inline constexpr Unit none{"", Dimension::number};
inline constexpr Unit percent{"%", Dimension::number, 0.01};
inline constexpr Unit m{"m", Dimension::length};
inline constexpr Unit mm{"mm", Dimension::length, 1e-3};
inline constexpr Unit kg{"kg", Dimension::mass};
inline constexpr Unit s{"s", Dimension::time};
inline constexpr Unit ms{"ms", Dimension::time, 1e-3};
inline constexpr Unit rad{"rad", Dimension::angle};
inline constexpr Unit deg{"°", Dimension::angle, degree};
inline constexpr Unit m_s{"m/s", Dimension::speed};
inline constexpr Unit rad_s{"rad/s", Dimension::turn_rate};
inline constexpr Unit deg_s{"°/s", Dimension::turn_rate, degree};
inline constexpr Unit rpm{"rpm", Dimension::turn_rate, 6 * degree};
inline constexpr Unit m_s2{"m/s²", Dimension::acceleration};
inline constexpr Unit rad_s2{"rad/s²", Dimension::turn_acceleration};
inline constexpr Unit newton{"N", Dimension::force};
inline constexpr Unit n_m{"N·m", Dimension::torque};
inline constexpr Unit kg_m2{"kg·m²", Dimension::inertia};
inline constexpr Unit volt{"V", Dimension::voltage};
inline constexpr Unit ampere{"A", Dimension::current};
inline constexpr Unit ohm{"Ω", Dimension::resistance};
inline constexpr Unit hz{"Hz", Dimension::frequency};
inline constexpr Unit n_per_m{"N/m", Dimension::stiffness};
inline constexpr Unit per_s{"1/s", Dimension::frequency};
inline constexpr Unit n_s_per_m{"N·s/m", Dimension::damping};
inline constexpr Unit n_m_s{"N·m·s", Dimension::turn_damping};
inline constexpr Unit joule{"J", Dimension::energy};
inline constexpr Unit watt_hour{"Wh", Dimension::energy, 3600};
inline constexpr Unit watt{"W", Dimension::power};
inline constexpr Unit ampere_hour{"Ah", Dimension::charge, 3600};
inline constexpr Unit m2{"m²", Dimension::area};
inline constexpr Unit hour{"h", Dimension::time, 3600};
inline constexpr Unit minute{"min", Dimension::time, 60};
inline constexpr Unit g_cm2{"g·cm²", Dimension::inertia, 1e-7};
inline constexpr Unit millihenry{"mH", Dimension::inductance, 1e-3};
inline constexpr Unit microfarad{"µF", Dimension::capacitance, 1e-6};
inline constexpr Unit n_m_per_rad{"N·m/rad", Dimension::turn_stiffness};
/// Temperatures are held in this, and not in kelvin, so a bare number is too.
inline constexpr Unit celsius{"°C", Dimension::temperature};
inline constexpr Unit kelvin_per_watt{"K/W", Dimension::thermal_resistance};
inline constexpr Unit deg_s_root_hz{"°/s/√Hz", Dimension::turn_rate_density, degree};
inline constexpr Unit micro_g_root_hz{"µg/√Hz", Dimension::acceleration_density, 9.80665e-6};
/// Levels are held in this too.
inline constexpr Unit decibel{"dB", Dimension::level};
}  // namespace unit

struct Quantity {
  double si = 0;
  std::optional<Unit> written_in;  ///< empty for a bare number
};

/// Reads "140 mm", "3kg" or "0,14". A bare number is SI.
/// Throws InputError unless it is finite and its unit measures `dimension`.
Quantity parse_quantity(std::string_view text, Dimension dimension);

/// The same in SI, whatever it measures; nothing if it is no quantity.
std::optional<double> parse_any_quantity(std::string_view text);

/// A whole finite number with a decimal point or comma, or nothing.
std::optional<double> parse_number(std::string_view text);

/// For people: "140 mm", "3.5°".
std::string format_quantity(double si, const Unit& unit, int digits = 4);

/// For people: "0.4 s", "12 s", "3 min", "2.5 h".
std::string format_duration(double seconds);

/// How a column in SI ends its name: "_m_s", or "_ratio" for a plain number.
std::string_view column_suffix(Dimension dimension);

/// For files: the shortest text that reads back as the same number, in every locale.
std::string format_exact(double value);

}  // namespace trundle
