#pragma once

#include <array>
#include <string_view>

namespace trundle {

enum class Integrator { euler, semi_implicit, rk4 };
inline constexpr std::array<std::string_view, 3> integrator_names{"euler", "semi-implicit", "rk4"};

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
  const State k1 = rate(state);
  if (method == Integrator::rk4) {
    const State k2 = rate(moved(state, k1, time_step / 2));
    const State k3 = rate(moved(state, k2, time_step / 2));
    const State k4 = rate(moved(state, k3, time_step));
    return moved(
        moved(moved(moved(state, k1, time_step / 6), k2, time_step / 3), k3, time_step / 3), k4,
        time_step / 6);
  }
  State next = moved(state, k1, time_step);
  if (method == Integrator::euler) return next;
  for (std::size_t i = 0; i < first_speed; ++i) next[i] = state[i];
  const State with_new_speeds = rate(next);
  for (std::size_t i = 0; i < first_speed; ++i) next[i] += with_new_speeds[i] * T(time_step);
  return next;
}

}  // namespace trundle
