#pragma once

#include <array>

#include "core/math/number.h"

namespace trundle::fast {

/// How two wheels come down at the start of a run, by heave, sway and roll. On a cross slope one
/// spins freely for a moment and then lands hard, which is enough to set some robots oscillating.
template <class T>
class Landing {
 public:
  /// Of the whole robot, with its roll inertia about its centre of mass.
  void configure(const T& mass, const T& roll_inertia, const T& half_track, const T& com_height) {
    per_mass_ = T(1) / mass;
    per_inertia_ = T(1) / roll_inertia;
    lever_ = {half_track, -half_track, com_height};
    for (std::size_t i = 0; i < 3; ++i)
      own_mass_[i] = T(1) / (per_mass_ + lever_[i] * lever_[i] * per_inertia_);
  }

  /// Takes the forces that would hold it still: under the left wheel, under the right one, and to
  /// the left. Gives those that the floor can supply, by projected Gauss–Seidel.
  std::array<T, 3> step(const std::array<T, 3>& holding, const T& friction, const T& time_step) {
    heaving = rolling = swaying = T(0);
    const auto apply = [&](std::size_t i, const T& force) {
      (i < 2 ? heaving : swaying) += force * per_mass_;
      rolling += force * lever_[i] * per_inertia_;
    };
    const T rate = T(1) / time_step;
    const std::array<T, 3> allowed{-(gap[0] * rate + speed_[0]) * rate,
                                   -(gap[1] * rate + speed_[1]) * rate, -speed_[2] * rate};
    for (std::size_t i = 0; i < 3; ++i) apply(i, forces_[i] - holding[i]);
    for (int iteration = 0; iteration < 6; ++iteration) {
      for (std::size_t i = 0; i < 3; ++i) {
        const T wanted = forces_[i] + (allowed[i] - acceleration(i)) * own_mass_[i];
        const T possible =
            i < 2 ? max(wanted, T(0)) : clip(wanted, friction * (forces_[0] + forces_[1]));
        apply(i, possible - forces_[i]);
        forces_[i] = possible;
      }
    }
    for (std::size_t i = 0; i < 3; ++i) speed_[i] += acceleration(i) * time_step;
    for (std::size_t i = 0; i < 2; ++i) gap[i] = max(gap[i] + speed_[i] * time_step, T(0));
    return forces_;
  }

  std::array<T, 2> gap{};  ///< m
  /// In the last step: the centre of mass up and to the left, m/s², and roll, rad/s².
  T heaving{0}, swaying{0}, rolling{0};

 private:
  T acceleration(std::size_t i) const { return (i < 2 ? heaving : swaying) + lever_[i] * rolling; }

  T per_mass_{}, per_inertia_{};
  std::array<T, 3> lever_{}, own_mass_{};
  std::array<T, 3> speed_{}, forces_{};  // of each contact
};

}  // namespace trundle::fast
