#pragma once

#include <array>

#include "core/robots/balancer/body.h"

namespace trundle::fast {

/// A balancer's masses as its two tyres feel them, and how it moves when they grip or slip.
template <class T>
class BalancerAxle {
 public:
  /// What one step does.
  struct Change {
    T acceleration, pitching, yaw_acceleration;
    std::array<T, 2> spin;  ///< of each wheel after it, and not relative to the body
    Mask<T> slips;
  };

  /// Against the floor. The body's centre of mass is from the axle.
  struct Stance {
    T speed, pitch_rate, yaw_rate, com_ahead, com_up;
  };
  struct Tyres {
    std::array<T, 2> drive, stretch, most_force;
    T most_scrub;
  };
  struct Motion {
    std::array<T, 2> force;
    T acceleration, pitching, yaw_acceleration;
  };
  /// Driving and pitching with no force from the tyres: mass·acceleration = ahead, and the pitching
  /// is that given, less `tipping` times the acceleration.
  struct Sagittal {
    T ahead, mass, pitching, tipping;
  };

  BalancerAxle() = default;
  /// The radius, the track, gravity and the step are those with which the run began.
  BalancerAxle(const balancer::Parameters<T>& p, const T& radius, const T& half_track,
               const T& gravity, const T& rate, const T& time_step)
      : half_track_(half_track), gravity_(gravity), rate_(rate), dt_(time_step) {
    const balancer::Body body(p);
    mass = p.mass;
    body_mass = body.mass;
    com = {body.com_x, body.com_y, body.com_z};
    // A rotor turns against the body. With the wheel's spin eliminated, part of its inertia joins
    // the body's, and the rest hands the body a share of every torque on the wheel.
    const T spin_inertia = p.wheel_inertia + p.rigid_rotor();
    rotor_share = p.rigid_rotor() / spin_inertia;
    has_rotors = any(rotor_share > T(0));
    per_pitch_inertia = T(1) / (body.pitch_inertia +
                                body.mass * (body.com_x * body.com_x + body.com_z * body.com_z) +
                                T(2) * rotor_share * p.wheel_inertia);
    const T yaw_inertia = body.yaw_inertia +
                          body.mass * (body.com_x * body.com_x + body.com_y * body.com_y) +
                          T(2) * (p.wheel_mass * half_track_ * half_track_ + p.wheel_side_inertia);
    rim_mass = spin_inertia / (radius * radius);
    per_yaw_inertia_ = T(1) / yaw_inertia;
    rolling_yaw_inertia = yaw_inertia + T(2) * rim_mass * half_track_ * half_track_;
    per_rolling_yaw_inertia = T(1) / rolling_yaw_inertia;
    per_radius = T(1) / radius;
    spin_per_torque = dt_ / spin_inertia;
    rotor_lever = rotor_share * radius;
    friction = p.friction;
    scrub_lever = p.wheel_width * T(0.25);
    scrub_per_load_ = friction * scrub_lever;
    yaw_stopping_ = rolling_yaw_inertia * rate_;
    moment_y = body.mass * body.com_y;
    weight_ = p.mass * gravity_;
    rims_ = T(2) * rim_mass;
    rim_moment_ = rims_ * half_track_;
    gearing_ = half_track_ * per_radius;
    per_half_track_ = T(1) / half_track_;
    per_gravity_ = p.mass / max(weight_, T(1e-9));
    grip_lost_ = friction * abs(moment_y) * gravity_ * per_half_track_;
    grip_lost_turning_ = friction * per_half_track_ *
                         (p.mass * radius + body.mass * (abs(body.com_x) + abs(body.com_z)));
    per_weight = T(1) / max(weight_, T(1e-9));
    per_grip = per_weight / max(p.friction, T(1e-9));
  }

  /// A whole step on a bare level floor with no push, for tyres that grip and did so in the last
  /// step. Most steps are such. Its `slips` has every robot that may slip, and a few more.
  Change roll_plainly(const balancer::WheelTorques<T>& torques, const Stance& stance) const {
    const auto& [speed, pitch_rate, yaw_rate, com_ahead, com_up] = stance;
    const T motors = torques.motor[0] + torques.motor[1];
    const T torque = motors + (torques.rolling[0] + torques.rolling[1]);
    const T steering =
        (torques.motor[1] - torques.motor[0] + (torques.rolling[1] - torques.rolling[0])) *
        gearing_;
    const T drive = torque * per_radius;

    const T moment_x = body_mass * com_ahead;
    const T moment_z = body_mass * com_up;
    const T turning = yaw_rate * yaw_rate;
    const T swinging = pitch_rate * pitch_rate;
    const T at_rest = weight_ - moment_z * swinging;
    T nose = moment_x * (gravity_ + com_up * turning) - motors;
    if (has_rotors) nose += rotor_share * torque;
    const T tipping = moment_z * per_pitch_inertia;
    const auto [acceleration, pitching] =
        gripping({moment_x * (swinging + turning) - tipping * nose, mass - moment_z * tipping,
                  nose * per_pitch_inertia, tipping},
                 drive, drive);
    const T rolling = has_rotors ? acceleration - rotor_lever * pitching : acceleration;
    const T traction = drive - rims_ * rolling;
    const T normal = at_rest - moment_x * pitching;

    const T swing = com_up * pitch_rate;
    const T yawing = steering - moment_x * yaw_rate * (speed + swing + swing) +
                     moment_y * (acceleration + com_up * pitching);
    const T scrub = clip(yaw_rate * yaw_stopping_ + yawing, scrub_per_load_ * normal);
    const T yaw_acceleration = (yawing - scrub) * per_rolling_yaw_inertia;

    // Twice the greater of the tyres' forces, against twice the least that either could give.
    const T sideways = abs(speed * yaw_rate);
    const T needed =
        abs(traction) + abs(steering * per_half_track_ - rim_moment_ * yaw_acceleration);
    const T grip = normal * max(friction - sideways * per_gravity_, T(0)) -
                   (grip_lost_ + sideways * grip_lost_turning_);

    const T ahead = (speed + acceleration * dt_) * per_radius;
    const T turn = (yaw_rate + yaw_acceleration * dt_) * gearing_;
    return {acceleration, pitching, yaw_acceleration, {ahead - turn, ahead + turn}, needed >= grip};
  }

  /// The acceleration and the pitching, if neither tyre slips. `drive` is the sum of the tyres'
  /// drives, and `drive_ahead` is the same with each stretched by its slope.
  std::array<T, 2> gripping(const Sagittal& free, const T& drive, const T& drive_ahead) const {
    T ahead = free.ahead + drive_ahead;
    if (!has_rotors) {
      const T acceleration = ahead * (T(1) / (free.mass + rims_));
      return {acceleration, free.pitching - free.tipping * acceleration};
    }
    const T yielding = rotor_lever * per_pitch_inertia;  // pitching lost for each newton
    const T eased = T(1) / (T(1) + rims_ * rotor_lever * yielding);
    const T gain = T(1) + rotor_lever * free.tipping;
    const T held = eased * (drive + rims_ * rotor_lever * free.pitching);
    ahead += gain * held - drive;
    const T acceleration = ahead / (free.mass + rims_ * eased * gain * gain);
    const T force = held - rims_ * eased * gain * acceleration;
    return {acceleration, free.pitching - free.tipping * acceleration - yielding * force};
  }

  /// When a tyre cannot give what no slip would take: projected Gauss–Seidel on both, and the
  /// scrub.
  Motion slip(const Tyres& tyres, const Sagittal& free, const T& yawing, const T& scrubbing) const {
    const T per_mass = T(1) / free.mass;
    const T yielding = rotor_lever * per_pitch_inertia;
    const T leverage = rotor_lever * free.tipping;
    const T yaw_inertia = T(1) / per_yaw_inertia_;
    const T relaxation =
        T(1) /
        (T(1) + rim_mass * (per_mass * (T(1) + leverage) * (T(1) + leverage) +
                            rotor_lever * yielding + half_track_ * half_track_ * per_yaw_inertia_));
    Motion m{{},
             free.ahead * per_mass,
             free.pitching - free.tipping * free.ahead * per_mass,
             yawing * per_yaw_inertia_};
    T scrub(0);
    for (int iteration = 0; iteration < 3; ++iteration) {
      for (std::size_t i = 0; i < 2; ++i) {
        const T lever = i == 0 ? -half_track_ : half_track_;
        const T wanted = tyres.drive[i] - rim_mass * (m.acceleration - rotor_lever * m.pitching +
                                                      m.yaw_acceleration * lever);
        const T more =
            clip(m.force[i] + (wanted - m.force[i]) * relaxation, tyres.most_force[i]) - m.force[i];
        m.force[i] += more;
        const T faster = more * (tyres.stretch[i] + leverage) * per_mass;
        m.acceleration += faster;
        m.pitching -= free.tipping * faster + yielding * more;
        m.yaw_acceleration += more * tyres.stretch[i] * lever * per_yaw_inertia_;
      }
      const T more =
          clip(scrub + (scrubbing * rate_ + m.yaw_acceleration) * yaw_inertia, tyres.most_scrub) -
          scrub;
      scrub += more;
      m.yaw_acceleration -= more * per_yaw_inertia_;
    }
    return m;
  }

  T mass{}, body_mass{}, per_pitch_inertia{}, rolling_yaw_inertia{}, per_rolling_yaw_inertia{};
  std::array<T, 3> com{};  ///< in the body's frame
  T moment_y{};            ///< of the body's mass, to the left
  T rim_mass{};            ///< a wheel's inertia, with its rotor's, as a mass at its rim
  T rotor_share{};         ///< the rotor's share of that
  T rotor_lever{};         ///< the same times the radius
  bool has_rotors = false;
  T per_radius{}, spin_per_torque{}, friction{}, scrub_lever{}, per_weight{}, per_grip{};

 private:
  T half_track_{}, gravity_{}, rate_{}, dt_{};
  T per_yaw_inertia_{}, per_half_track_{}, per_gravity_{}, weight_{}, scrub_per_load_{};
  T rims_{}, rim_moment_{};  // both rims' mass, and that times half the track
  T gearing_{};              // of a wheel's spin to the yaw rate
  T yaw_stopping_{};         // N·m that stop each rad/s of turning in one step
  // Twice the most that the lighter tyre's grip loses, N: at rest, and for each m/s² sideways.
  T grip_lost_{}, grip_lost_turning_{};
};

}  // namespace trundle::fast
