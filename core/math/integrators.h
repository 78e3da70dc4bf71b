#pragma once

#include <array>
#include <string_view>

namespace trundle {

/// `exact` is RK4 in steps so short that its error is far below the others'.
enum class Integrator { euler, semi_implicit, rk4, exact };
inline constexpr std::array<std::string_view, 4> integrator_names{"euler", "semi-implicit", "rk4",
                                                                  "exact"};

/// One step of ẋ = rate(x). The state holds its positions first, and its speeds from `first_speed`
/// on.
template <class T, std::size_t Size, class Rate>
std::array<T, Size> integrate(Integrator method, const std::array<T, Size>& state,
                              std::size_t first_speed, double time_step, Rate rate) {
  using State = std::array<T, Size>;
  const auto moved = [](State from, const State& slope, double time) {
    for (std::size_t i = 0; i < Size; ++i) from[i] += slope[i] * T(time);
    return from;
  };
  const auto runge_kutta = [&](const State& from, double step) {
    const State k1 = rate(from);
    const State k2 = rate(moved(from, k1, step / 2));
    const State k3 = rate(moved(from, k2, step / 2));
    const State k4 = rate(moved(from, k3, step));
    return moved(moved(moved(moved(from, k1, step / 6), k2, step / 3), k3, step / 3), k4, step / 6);
  };
  if (method == Integrator::rk4) return runge_kutta(state, time_step);
  if (method == Integrator::exact) {
    constexpr int parts = 16;
    State part = state;
    for (int i = 0; i < parts; ++i) part = runge_kutta(part, time_step / parts);
    return part;
  }
  State next = moved(state, rate(state), time_step);
  if (method == Integrator::euler) return next;
  for (std::size_t i = 0; i < first_speed; ++i) next[i] = state[i];
  const State with_new_speeds = rate(next);
  for (std::size_t i = 0; i < first_speed; ++i) next[i] += with_new_speeds[i] * T(time_step);
  return next;
}

}  // namespace trundle
