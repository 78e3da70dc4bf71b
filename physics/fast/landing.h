#pragma once

#include <array>

#include "core/math/number.h"

namespace trundle::fast {

/// How two wheels come down at the start of a run, by heave and roll alone. On a cross slope one
/// spins freely for a moment and then lands hard, which is enough to set some robots oscillating.
template <class T>
class Landing {
 public:
  /// `roll_inertia` is about the line on the floor between the wheels.
  void configure(const T& mass, const T& roll_inertia, const T& half_track) {
    own_give_ = T(1) / mass + half_track * half_track / roll_inertia;
    other_give_ = T(1) / mass - half_track * half_track / roll_inertia;
  }

  /// Takes the loads that would hold both wheels still, and gives the ones that the floor really
  /// bears.
  std::array<T, 2> step(const std::array<T, 2>& holding, const T& time_step) {
    // The loads that would bring each wheel just to the floor, if the other did the same.
    std::array<T, 2> closing{};
    for (std::size_t i = 0; i < 2; ++i) closing[i] = -(gap[i] / time_step + rate_[i]) / time_step;
    const T determinant = own_give_ * own_give_ - other_give_ * other_give_;
    std::array<T, 2> both{};
    for (std::size_t i = 0; i < 2; ++i)
      both[i] = holding[i] + (own_give_ * closing[i] - other_give_ * closing[1 - i]) / determinant;

    std::array<T, 2> loads{};
    for (std::size_t i = 0; i < 2; ++i) {
      const T alone = max(T(0), both[i] + both[1 - i] * other_give_ / own_give_);
      loads[i] = select(min(both[0], both[1]) >= T(0), both[i],
                        select(both[i] > both[1 - i], alone, T(0)));
    }
    for (std::size_t i = 0; i < 2; ++i) {
      rate_[i] +=
          (own_give_ * (loads[i] - holding[i]) + other_give_ * (loads[1 - i] - holding[1 - i])) *
          time_step;
      gap[i] += rate_[i] * time_step;
    }
    return loads;
  }

  std::array<T, 2> gap{};  ///< m

 private:
  std::array<T, 2> rate_{};
  T own_give_{},
      other_give_{};  // a wheel's acceleration for each newton under it, and under the other
};

}  // namespace trundle::fast
