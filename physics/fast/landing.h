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
    for (std::size_t i = 0; i < 3; ++i) {
      for (std::size_t j = 0; j < 3; ++j) {
        const T direct = (i < 2) == (j < 2) ? per_mass_ : T(0);
        relief_[i][j] = own_mass_[i] * (direct + lever_[i] * lever_[j] * per_inertia_);
      }
    }
  }

  /// Takes the forces that would hold it still: under the left wheel, under the right one, and to
  /// the left. Gives those that the floor can supply, by projected Gauss–Seidel.
  std::array<T, 3> step(const std::array<T, 3>& holding, const T& friction, const T& time_step,
                        const T& rate) {
    const std::array<T, 3> allowed{-(gap[0] * rate + speed_[0]) * rate,
                                   -(gap[1] * rate + speed_[1]) * rate, -speed_[2] * rate};
    std::array<T, 3> alone;  // the force that each contact would need if the others gave none
    for (std::size_t i = 0; i < 3; ++i) {
      alone[i] = allowed[i] * own_mass_[i] + relief_[i][0] * holding[0] +
                 relief_[i][1] * holding[1] + relief_[i][2] * holding[2];
    }
    auto [left, right, side] = forces_;
    for (int iteration = 0; iteration < 6; ++iteration) {
      left = max(alone[0] - relief_[0][1] * right - relief_[0][2] * side, T(0));
      right = max(alone[1] - relief_[1][2] * side - relief_[1][0] * left, T(0));
      side =
          clip(alone[2] - relief_[2][0] * left - relief_[2][1] * right, friction * (left + right));
    }
    forces_ = {left, right, side};
    const std::array<T, 3> more{left - holding[0], right - holding[1], side - holding[2]};
    heaving = (more[0] + more[1]) * per_mass_;
    swaying = more[2] * per_mass_;
    rolling = (more[0] * lever_[0] + more[1] * lever_[1] + more[2] * lever_[2]) * per_inertia_;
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
  std::array<std::array<T, 3>, 3> relief_{};  // of the first contact, for a newton at the second
  std::array<T, 3> speed_{}, forces_{};       // of each contact
};

}  // namespace trundle::fast
