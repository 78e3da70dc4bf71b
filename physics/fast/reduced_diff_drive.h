#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "core/math/small_matrix.h"
#include "core/robots/diff_drive/body.h"
#include "physics/fast/floor.h"

namespace trundle::fast {

/// The differential drive as one rigid body on a plane, with two wheels that may spin, skid and
/// slide. Casters carry load and nothing else, and load moves without the chassis rocking.
template <class T>
class ReducedDiffDrive {
 public:
  using Robot = diff_drive::Parameters<T>;
  static constexpr bool is_lumped = false;
  static double step_rate(const Robot& robot) { return robot.physics_rate; }

  ReducedDiffDrive(const Robot& robot, const Scenario& scenario, const diff_drive::Start& start)
      : robot_(robot),
        body_(robot),
        features_(scenario.features),
        pose_(scenario.slope, {start.x, start.y, start.yaw}, robot.wheel_radius),
        dt_(1 / robot.physics_rate),
        rate_(robot.physics_rate),
        half_track_(robot.track * T(0.5)),
        settling_(-std::expm1(-1 / robot.physics_rate / load_lag)),
        velocity_{T(start.speed), T(0), T(0)},
        rim_speed_{T(start.speed), T(start.speed)} {
    set_robot(robot);
    validity_.fail_where(Mask<T>(pose_.is_too_steep()), Beyond::steep);
    state_.load = body_.static_loads();
    report();
  }

  void set_robot(const Robot& robot) {
    robot_ = robot;
    body_ = diff_drive::Body(robot);
    per_mass_ = T(1) / body_.mass;
    per_inertia_ = T(1) / body_.yaw_inertia;
    per_weight_ = T(1) / body_.weight;
    per_rim_mass_ = T(2) / robot.wheel_mass;
    per_radius_ = {T(1) / body_.radius[0], T(1) / body_.radius[1]};
    lever_ = {body_.com_y - half_track_, body_.com_y + half_track_, -body_.com_x};

    // How each contact's slip answers each force; the two tyres' side forces act as one.
    Matrix give{};
    for (std::size_t i = 0; i < 3; ++i) {
      for (std::size_t j = 0; j < 3; ++j)
        give[i][j] = lever_[i] * lever_[j] * per_inertia_ + ((i < 2) == (j < 2) ? per_mass_ : T(0));
      if (i < 2) give[i][i] += per_rim_mass_;
      own_mass_[i] = T(1) / give[i][i];
    }
    sticking_ = symmetric_inverse(give);
    yaw_per_moment_ = per_inertia_;
    for (std::size_t i = 0; i < 3; ++i) {
      force_per_moment_[i] = -(sticking_[i][0] * lever_[0] + sticking_[i][1] * lever_[1] +
                               sticking_[i][2] * lever_[2]) *
                             per_inertia_;
      yaw_per_moment_ += force_per_moment_[i] * lever_[i] * per_inertia_;
    }
  }

  void step(const std::array<T, 2>& torques, const Load& load) {
    const auto up = pose_.seen(2);
    const auto push = pose_.seen(load.force_x, load.force_y);
    const auto high_push = pose_.seen(load.moment_x, load.moment_y);
    const auto tipping = [&](std::size_t i) {
      return pulling_[i] + push[i] - (high_push[i] + push[i] * robot_.wheel_radius) / body_.com_z;
    };
    const bool is_pushed = load.force_x != 0 || load.force_y != 0;
    state_.load = body_.loads(body_.weight * up[2], is_pushed ? tipping(0) : pulling_[0],
                              is_pushed ? tipping(1) : pulling_[1]);
    validity_.see_least_load(min(min(state_.load[0], state_.load[1]), state_.load[2]) * per_weight_,
                             1 / robot_.physics_rate);

    // Where everything would go with no grip at all.
    const auto [ahead, left, turning] = velocity_;
    const T gravity(robot_.gravity);
    velocity_[0] +=
        (push[0] * per_mass_ - up[0] * gravity + left * turning - robot_.linear_damping * ahead) *
        dt_;
    velocity_[1] +=
        (push[1] * per_mass_ - up[1] * gravity - ahead * turning - robot_.linear_damping * left) *
        dt_;
    velocity_[2] += ((body_.com_y * push[0] - body_.com_x * push[1]) * per_inertia_ -
                     robot_.yaw_damping * turning) *
                    dt_;
    for (std::size_t i = 0; i < 2; ++i) {
      const T rolling = robot_.rolling_resistance * body_.weight * T(0.5) *
                        tanh(rim_speed_[i] * T(1 / ground::rolling_onset));
      rim_speed_[i] += (torques[i] * per_radius_[i] - rolling) * per_rim_mass_ * dt_;
    }

    grip(most_impulses());
    const T sideways = across_[0] + across_[1];
    pulling_[0] += ((along_[0] + along_[1]) * rate_ - pulling_[0]) * settling_;
    pulling_[1] += (sideways * rate_ - pulling_[1]) * settling_;

    pose_.turn(velocity_[2] * dt_);
    pose_.move((velocity_[0] + body_.com_y * velocity_[2]) * dt_, slip(2) * dt_);
    validity_.fail_where(pose_.is_too_far(), Beyond::far);
    report();
  }

  const diff_drive::TrueState<T>& state() const { return state_; }
  const T& beyond() const { return validity_.code(); }

 private:
  using Matrix = ThreeByThree<T>;
  static constexpr double load_lag = 0.01;  // s
  static constexpr int sliding_iterations = 4;

  /// What friction allows each tyre in one step, N·s.
  std::array<T, 2> most_impulses() {
    std::array<T, 2> most{};
    for (std::size_t i = 0; i < 2; ++i) {
      const T out = i == 0 ? half_track_ : -half_track_;
      const T reach =
          max(robot_.wheel_radius,
              robot_.caster_distance + T(2) * (robot_.caster_trail + robot_.caster_radius));
      const T grip = patch_grip(features_, pose_.x - out * pose_.ahead_y,
                                pose_.y + out * pose_.ahead_x, max(reach, half_track_), validity_);
      most[i] = robot_.friction * grip * max(state_.load[i], T(0)) * dt_;
    }
    return most;
  }

  /// Of the left tyre (0) and the right one (1) along their tracks, or of both (2) across them.
  T slip(std::size_t i) const {
    const T ground = velocity_[i / 2] + lever_[i] * velocity_[2];
    return i < 2 ? ground - rim_speed_[i] : ground;
  }
  void apply(std::size_t i, const T& impulse) {
    velocity_[i / 2] += impulse * per_mass_;
    velocity_[2] += impulse * lever_[i] * per_inertia_;
    if (i < 2) rim_speed_[i] -= impulse * per_rim_mass_;
  }

  /// Applies the impulses that stop all slip, or where friction cannot give those, what it can.
  void grip(const std::array<T, 2>& most) {
    const std::array<T, 3> slips{slip(0), slip(1), slip(2)};
    std::array<T, 3> stick{};
    T yaw_rate = velocity_[2];
    for (std::size_t i = 0; i < 3; ++i) {
      stick[i] =
          -(sticking_[i][0] * slips[0] + sticking_[i][1] * slips[1] + sticking_[i][2] * slips[2]);
      yaw_rate += stick[i] * lever_[i] * per_inertia_;
    }
    const T scrub =
        -clip(yaw_rate / yaw_per_moment_, (most[0] + most[1]) * robot_.tread_width * T(0.25));
    velocity_[2] += scrub * per_inertia_;
    for (std::size_t i = 0; i < 3; ++i) stick[i] += scrub * force_per_moment_[i];

    const auto room = [&](std::size_t i) {
      return sqrt(max(most[i] * most[i] - stick[i] * stick[i], T(0)));
    };
    const std::array<T, 2> rooms{room(0), room(1)};
    const Mask<T> lets_go =
        abs(stick[0]) > most[0] || abs(stick[1]) > most[1] || abs(stick[2]) > rooms[0] + rooms[1];
    const T share = stick[2] / max(rooms[0] + rooms[1], T(1e-20));
    for (std::size_t i = 0; i < 2; ++i) {
      along_[i] = select(lets_go, along_[i], stick[i]);
      across_[i] = select(lets_go, across_[i], share * rooms[i]);
      apply(i, along_[i]);
    }
    apply(2, across_[0] + across_[1]);
    if (any(lets_go)) slide(lets_go, most);
  }

  /// Projected Gauss–Seidel from the last step's impulses, as Bullet's tyres are solved.
  void slide(const Mask<T>& lanes, const std::array<T, 2>& most) {
    std::array<T, 2> side_mass{};
    for (std::size_t i = 0; i < 2; ++i) {
      const T speed = sqrt(slip(i) * slip(i) + slip(2) * slip(2)) + T(1e-9);
      side_mass[i] = min(own_mass_[2], max(own_mass_[i], T(2) * most[i] / speed));
    }
    for (int iteration = 0; iteration < 2 * sliding_iterations; ++iteration) {
      const auto i = static_cast<std::size_t>(iteration % 2);
      const T along = along_[i] - slip(i) * own_mass_[i];
      const T across = across_[i] - slip(2) * side_mass[i];
      const T scale = min(T(1), most[i] / (sqrt(along * along + across * across) + T(1e-20)));
      const T more_along = select(lanes, along * scale - along_[i], T(0));
      const T more_across = select(lanes, across * scale - across_[i], T(0));
      apply(i, more_along);
      apply(2, more_across);
      along_[i] += more_along;
      across_[i] += more_across;
    }
  }

  void report() {
    pose_.report(state_, robot_.wheel_radius);
    state_.speed = velocity_[0] + body_.com_y * velocity_[2];
    state_.yaw_rate = velocity_[2];
    for (std::size_t i = 0; i < 2; ++i) {
      state_.wheel_speed[i] = rim_speed_[i] * per_radius_[i];
      state_.slip[i] =
          ground::slip_ratio(rim_speed_[i], rim_speed_[i] + slip(i), robot_.slip_floor);
    }
  }

  Robot robot_;
  diff_drive::Body<T> body_;
  std::vector<Feature> features_;
  FloorPose<T> pose_;
  Validity<T> validity_;
  T dt_, rate_, half_track_, settling_;
  T per_mass_{}, per_inertia_{}, per_weight_{}, per_rim_mass_{}, yaw_per_moment_{};
  std::array<T, 2> per_radius_{};
  std::array<T, 3> lever_{};  // of each contact's force about the centre of mass
  std::array<T, 3> own_mass_{}, force_per_moment_{};
  Matrix sticking_{};

  std::array<T, 3> velocity_;  // of the centre of mass: forward, to the left, and turning
  std::array<T, 2> rim_speed_;
  std::array<T, 2> along_{}, across_{};  // the tyres' impulses in the last step
  std::array<T, 2> pulling_{};           // their force, forward and to the left, smoothed
  diff_drive::TrueState<T> state_;
};

}  // namespace trundle::fast
