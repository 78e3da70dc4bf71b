#pragma once

#include <array>
#include <vector>

#include "core/math/number.h"
#include "core/robots/diff_drive/parameters.h"
#include "core/robots/ground/laden_body.h"

namespace trundle::diff_drive {

/// The laden robot on its wheels and casters.
template <class T>
struct Body : ground::LadenBody<T> {
  using ground::LadenBody<T>::com_x, ground::LadenBody<T>::com_y, ground::LadenBody<T>::com_z,
      ground::LadenBody<T>::weight;

  explicit Body(const Parameters<T>& p)
      : ground::LadenBody<T>(p, p.gravity),
        caster_preload(p.caster_share * p.mass * T(p.gravity)),
        caster_distance(p.caster_distance),
        casters(p.casters),
        per_track(T(1) / p.track),
        radius(ground::side_radii(p.wheel_radius, p.radius_mismatch)) {}

  /// The floor's push on the left wheel, the right wheel and the casters, while it presses on the
  /// robot with `normal` and the tyres pull with (`force_x`, `force_y`). Below zero, that one
  /// lifts.
  std::array<T, 3> loads(const T& normal, const T& force_x, const T& force_y) const {
    const T ahead = (normal * com_x - force_x * com_z) / caster_distance;
    T on_casters = casters == Casters::rear ? -ahead : ahead;
    if (casters == Casters::both) on_casters = max(caster_preload, abs(ahead));
    const T each = (normal - on_casters) * T(0.5);
    const T to_left = (normal * com_y - force_y * com_z) * per_track;
    return {each + to_left, each - to_left, on_casters};
  }
  std::array<T, 3> static_loads() const { return loads(weight, T(0), T(0)); }

  T caster_preload;  ///< N, on a sprung pair
  T caster_distance;
  Casters casters;
  T per_track;
  std::array<T, 2> radius;
};

/// Where each caster's wheel is along x, when driving forward.
inline std::vector<double> caster_places(const Parameters<double>& p) {
  if (p.casters == Casters::both) return {p.caster_distance, -p.caster_distance};
  return {p.casters == Casters::front ? p.caster_distance : -p.caster_distance};
}

inline double tyre_width(const Parameters<double>& p) {
  return std::max(p.tread_width, 0.4 * p.wheel_radius);
}
inline double caster_width(const Parameters<double>& p) { return 0.6 * p.caster_radius; }

ground::Chassis chassis_of(const Parameters<double>& p);

/// What the mechanics report after each step. Sensors and metrics read only this.
template <class T>
struct TrueState {
  T x{0};  ///< m, the middle of the axle
  T y{0};
  T z{0};
  T yaw{0};  ///< rad, not wrapped
  T pitch{0};
  T roll{0};
  T tilt{0};                       ///< rad, from the floor's normal
  T speed{0};                      ///< m/s, of the middle of the axle along the heading
  T yaw_rate{0};                   ///< rad/s
  std::array<T, 2> wheel_speed{};  ///< rad/s, relative to the body
  std::array<T, 2> slip{};         ///< (rim speed − ground speed) over the greater of the two
  std::array<T, 3> load{};         ///< N, as in Body::loads
  std::array<T, 2> swivel{};       ///< rad, of each caster
};

}  // namespace trundle::diff_drive
