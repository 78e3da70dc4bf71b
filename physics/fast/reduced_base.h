#pragma once

#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "core/robots/wheeled/body.h"
#include "core/run/script.h"
#include "physics/fast/floor.h"

namespace trundle::fast {

/// A base as one rigid body on a plane, with wheels that may spin, skid and slide. Load moves
/// between them without the chassis rocking.
template <class T>
class ReducedBase {
 public:
  using Robot = wheeled::Parameters<T>;

  ReducedBase(const Robot& robot, const Scenario& scenario, const ground::Start& start)
      : robot_(robot),
        body_(robot),
        layout_(*robot.layout),
        features_(scenario.features),
        pose_(scenario.slope, {start.x, start.y, start.yaw}, robot.wheel_radius),
        dt_(1 / robot.physics_rate),
        settling_(-std::expm1(-1 / robot.physics_rate / load_lag)),
        velocity_{T(start.speed), T(0), T(0)} {
    set_robot(robot);
    for (std::size_t i = 0; i < layout_.wheels.size(); ++i)
      rim_speed_[i] = contacts_[i][0].along[0] * velocity_[0] / gearing_[i];
    validity_.fail_where(Mask<T>(pose_.is_too_steep()), Beyond::steep);
    state_.load = body_.static_loads();
    report();
  }

  void set_robot(const Robot& robot) {
    robot_ = robot;
    body_ = wheeled::Body(robot);
    give_ = {T(1) / body_.mass, T(1) / body_.mass, T(1) / body_.yaw_inertia};
    for (std::size_t i = 0; i < layout_.wheels.size(); ++i) {
      per_radius_[i] = T(1) / body_.radius[i];
      per_rim_mass_[i] = body_.radius[i] * body_.radius[i] / robot.wheel_inertia;
      gearing_[i] = T(std::cos(layout_.wheels[i].roller.value_or(0)));
      aim(i);
    }
  }

  void step(const wheeled::Actuation<T>& actuation, const Load& load) {
    const auto up = pose_.seen(2);
    const auto push = pose_.seen(load.force_x, load.force_y);
    const auto high_push = pose_.seen(load.moment_x, load.moment_y);
    const auto tipping = [&](std::size_t i) {
      return pulling_[i] + push[i] - (high_push[i] + push[i] * robot_.wheel_radius) / body_.com_z;
    };
    share_load(body_.load_plane(body_.weight * up[2], tipping(0), tipping(1)));

    // Where everything would go with no grip at all.
    const auto [ahead, left, turning] = velocity_;
    const T gravity(robot_.gravity);
    velocity_[0] += (push[0] * give_[0] - up[0] * gravity + left * turning) * dt_;
    velocity_[1] += (push[1] * give_[0] - up[1] * gravity - ahead * turning) * dt_;
    velocity_[2] += (body_.com_y * push[0] - body_.com_ahead() * push[1]) * give_[2] * dt_;
    for (std::size_t i = 0; i < layout_.wheels.size(); ++i) {
      rim_speed_[i] +=
          (actuation.torque[i] + actuation.rolling[i]) * per_radius_[i] * per_rim_mass_[i] * dt_;
      if (layout_.wheels[i].is_steered) steer(i, actuation.steering_rate[i], turning);
    }

    const Three<T> free = velocity_;
    grip();
    for (std::size_t i = 0; i < 2; ++i)
      pulling_[i] +=
          ((velocity_[i] - free[i]) * body_.mass * T(robot_.physics_rate) - pulling_[i]) *
          settling_;

    pose_.turn(velocity_[2] * dt_);
    pose_.move(forward_speed() * dt_, sideways_speed() * dt_);
    validity_.fail_where(pose_.is_too_far(), Beyond::far);
    report();
  }

  const wheeled::TrueState<T>& state() const { return state_; }
  const T& beyond() const { return validity_.code(); }

 private:
  static constexpr double load_lag = 0.01;  // s
  static constexpr int iterations = 3;
  /// Of the last step's impulses, to start from. Forces that only cancel one another so fade.
  static constexpr double kept = 0.98;

  struct Contact {
    T x, y;                  ///< from the centre of mass
    Three<T> along, across;  ///< its velocity each way is these times the body's
    T mass;                  ///< the same both ways, so that friction opposes the slip
    T most;                  ///< N·s in a step
    T firmness;              ///< 1 for a tyre with no slip angle
    T pull, side;            ///< the last step's impulses
  };

  void aim(std::size_t i) {
    const wheeled::Mount& mount = layout_.wheels[i];
    const T angle = state_.steer[i] + T(mount.heading + mount.roller.value_or(0));
    const T c = cos(angle);
    const T n = sin(angle);
    for (std::size_t pad = 0; pad < layout_.pads.size(); ++pad) {
      Contact& k = contacts_[i][pad];
      k.x = T(mount.ahead + layout_.pads[pad]) * body_.half_length - body_.com_x;
      k.y = T(mount.left) * body_.half_track - body_.com_y;
      k.along = {c, n, k.x * n - k.y * c};
      k.across = {-n, c, k.x * c + k.y * n};
      k.mass = T(1) / (give_[0] + (k.x * k.x + k.y * k.y) * give_[2] +
                       gearing_[i] * gearing_[i] * per_rim_mass_[i]);
    }
  }

  /// A servo stalls if the tyre's scrub is more than it can overcome. That scrub drags on the body.
  void steer(std::size_t i, const T& rate, const T& turning) {
    const T scrub = contacts_[i][0].most * wheeled::scrub_lever(robot_, rim_speed_[i]);
    const T moved = select(robot_.steering_torque * dt_ > scrub, rate, T(0));
    state_.steer[i] += moved * dt_;
    velocity_[2] -= clip((moved + turning) * body_.yaw_inertia * T(0.25), scrub) * give_[2];
    aim(i);
  }

  void share_load(const Three<T>& plane) {
    T least = body_.weight;
    for (std::size_t i = 0; i < layout_.wheels.size(); ++i) {
      state_.load[i] = T(0);
      for (std::size_t pad = 0; pad < layout_.pads.size(); ++pad) {
        Contact& k = contacts_[i][pad];
        const T load = body_.load_at(plane, layout_.wheels[i], layout_.pads[pad]);
        state_.load[i] += load;
        least = min(least, load);
        k.most = robot_.friction * max(load, T(0)) * dt_;
        if (!features_.empty()) k.most = k.most * grip_under(k);
      }
    }
    validity_.see_least_load(least / body_.weight, 1 / robot_.physics_rate);
  }

  T grip_under(const Contact& k) {
    const T ahead = k.x + body_.com_ahead();
    const T left = k.y + body_.com_y;
    const T x = pose_.x + ahead * pose_.ahead_x - left * pose_.ahead_y;
    const T y = pose_.y + ahead * pose_.ahead_y + left * pose_.ahead_x;
    return patch_grip(features_, x, y, robot_.wheel_radius, validity_);
  }

  void apply(std::size_t i, const Contact& k, const T& pull, const T& side) {
    for (std::size_t j = 0; j < 3; ++j)
      velocity_[j] += (k.along[j] * pull + k.across[j] * side) * give_[j];
    rim_speed_[i] -= pull * gearing_[i] * per_rim_mass_[i];
  }

  void each_contact(auto visit) {
    for (std::size_t i = 0; i < layout_.wheels.size(); ++i) {
      for (std::size_t pad = 0; pad < layout_.pads.size(); ++pad) visit(i, contacts_[i][pad]);
    }
  }

  /// Projected Gauss–Seidel on the friction circles.
  void grip() {
    const bool grips_across = layout_.steering != wheeled::Steering::rollers;
    each_contact([&](std::size_t i, Contact& k) {
      const T creep =
          T(layout_.steers() ? wheeled::full_slip_angle : 0) * abs(rim_speed_[i]) * k.mass;
      k.firmness = (k.most + T(1e-20)) / (k.most + creep + T(1e-20));
      k.pull = k.pull * T(kept);
      k.side = k.side * T(kept);
      apply(i, k, k.pull, k.side);
    });
    for (int iteration = 0; iteration < iterations; ++iteration) {
      each_contact([&](std::size_t i, Contact& k) {
        const T pull = k.pull - (dot(k.along, velocity_) - gearing_[i] * rim_speed_[i]) * k.mass;
        const T side =
            grips_across ? (k.side - dot(k.across, velocity_) * k.mass) * k.firmness : T(0);
        const T scale = min(T(1), k.most / (sqrt(pull * pull + side * side) + T(1e-20)));
        apply(i, k, pull * scale - k.pull, side * scale - k.side);
        k.pull = pull * scale;
        k.side = side * scale;
      });
    }
  }

  // Of the point whose pose is traced.
  T forward_speed() const { return velocity_[0] + body_.com_y * velocity_[2]; }
  T sideways_speed() const { return velocity_[1] - body_.com_ahead() * velocity_[2]; }

  void report() {
    pose_.report(state_, robot_.wheel_radius);
    state_.speed = forward_speed();
    state_.sideways = sideways_speed();
    state_.yaw_rate = velocity_[2];
    for (std::size_t i = 0; i < layout_.wheels.size(); ++i) {
      T used(0);
      T most(1e-20);
      for (const Contact& k : std::span(contacts_[i]).first(layout_.pads.size())) {
        used += sqrt(k.pull * k.pull + k.side * k.side);
        most += k.most;
      }
      state_.friction_use[i] = used / most;
      state_.wheel_speed[i] = rim_speed_[i] * per_radius_[i];
      state_.slip[i] = ground::slip_ratio(
          rim_speed_[i], dot(contacts_[i][0].along, velocity_) / gearing_[i], robot_.slip_floor);
    }
  }

  Robot robot_;
  wheeled::Body<T> body_;
  const wheeled::Layout& layout_;
  std::vector<Feature> features_;
  FloorPose<T> pose_;
  Validity<T> validity_;
  T dt_, settling_;
  Three<T> give_{};    // one over the mass, twice, and one over the yaw inertia
  Three<T> velocity_;  // of the centre of mass: forward, to the left, and turning
  wheeled::PerWheel<T> rim_speed_{}, per_radius_{}, per_rim_mass_{};
  wheeled::PerWheel<T> gearing_{};  // the share of a rim's speed that is along its grip
  wheeled::PerWheel<std::array<Contact, wheeled::most_pads>> contacts_{};
  std::array<T, 2> pulling_{};  // the tyres' force, forward and to the left, smoothed
  wheeled::TrueState<T> state_;
};

}  // namespace trundle::fast
