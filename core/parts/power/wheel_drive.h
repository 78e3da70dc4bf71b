#pragma once

#include "core/parts/power/gear_friction.h"
#include "core/parts/power/power_keys.h"

namespace trundle {

/// What one driven wheel is made from.
template <class T>
struct WheelFigures {
  const PowerKeys<T>* keys = nullptr;
  DriveFigures<T> simple;  ///< for motor_model = "simple"
  std::size_t side = 0;
  T wheel_inertia{0};  ///< without its rotor
};

/// What all the drives share during a step.
template <class T>
struct Supply {
  T voltage;
  Mask<T> is_off;  ///< so that they coast, unless they are shorted
  bool is_shorted = false;
  Mask<T> is_braked;  ///< by any spring brakes
};

/// All that turns one wheel: any speed loop, the drive and motor, the gears, and the motor's heat.
/// A physics step is `begin`, some calls of `substep`, and `finish`.
template <class T>
class WheelDrive {
 public:
  WheelDrive() = default;
  /// It takes over from `simple`, which may have been running.
  WheelDrive(const WheelFigures<T>& f, const Drive<T>& simple, const WheelOnPaper& paper,
             double time_step)
      : simple_(simple),
        speed_loop_(f.keys->speed_loop, paper, time_step),
        heat_(f.keys->thermal, time_step) {}

  void configure(const WheelFigures<T>& f, double time_step, int substeps, Timing timing) {
    const PowerKeys<T>& k = *f.keys;
    const double substep = time_step / substeps;
    kind_ = k.drive;
    is_electrical_ = k.is_electrical();
    is_flexible_ = k.is_flexible();
    has_heat_ = k.heat;
    senses_rotor_ = is_flexible_ && k.gears.encoder_on == EncoderSide::motor;
    side_ = f.side;
    time_step_ = time_step;
    share_ = T(1.0 / substeps);
    top_speed_ = k.free_speed;
    per_rated_voltage_ = T(1) / k.rated_voltage;
    torque_deadband_ = k.torque_deadband;
    duty_deadband_ = k.duty_deadband_on(f.side);
    brake_torque_ = k.faults.brake_torque;
    has_brake_ = any(brake_torque_ > T(0));

    const T strength = motor_strength(k, f.side);
    const T shaft_inertia = k.geared_rotor() + (is_flexible_ ? T(0) : f.wheel_inertia);
    friction_.configure(shaft_inertia, time_step);
    if (is_flexible_)
      gearbox_.configure(k.gears.backlash, k.gears.stiffness(k.gearbox), k.gears.gear_damping,
                         k.geared_rotor(), substep);
    if (k.is_stepper()) {
      stepper_.configure(k.stepper, k.gear_ratio, strength, shaft_inertia, substep);
      resistance_ = T(2) * k.stepper.phase_resistance;
    } else if (is_electrical_) {
      const Windings<T> sheet = windings_of(k);
      bridge_.configure({k.bridge, windings_of(k, strength), k.current_limit, k.drive_lag},
                        substep);
      torque_constant_ = sheet.torque_constant;
      free_current_ = sheet.free_current;
      resistance_ = sheet.resistance;
    } else {
      configure_simple(f.simple, substep, timing);
    }
    if (has_heat_) warm();
  }

  /// For a wheel that has been turning at this speed.
  void start_at(const T& speed) {
    last_speed_ = speed;
    simple_.start_at(speed);
    bridge_.start_at(speed);
    speed_loop_.start_at(speed);
    friction_.start_at(speed);
    gearbox_.start_at(speed);
  }

  /// At the control rate, before a request: the most effort that it says it takes.
  T update_limit(const T& supply, const T& speed) {
    if (kind_ == DriveKind::stepper) return top_speed_;
    most_inner_ = inner_limit(supply, shaft_speed(speed));
    return kind_ == DriveKind::velocity ? top_speed_ * supply * per_rated_voltage_ : most_inner_;
  }

  Mask<T> clips(const T& effort, const T& told) const {
    if (is_simple() && !takes_speed(kind_)) return simple_.clips(effort, told);
    return abs(effort) >= told || speed_loop_.is_clipped();
  }

  void request(const T& effort) {
    effort_ = effort;
    if (is_simple() && !takes_speed(kind_)) simple_.request(effort);
  }

  /// Switches this one driver off, so that its motor coasts.
  void set_open(bool is_open) { is_open_ = is_open; }

  /// `follows_supply` is for a supply that moves between control steps.
  void begin(const T& speed, const Supply<T>& supply, bool follows_supply, bool is_blind) {
    // The last step's substeps held the wheel's speed, which in truth changed evenly.
    const T unforeseen = (speed - last_speed_) * T(time_step_ / 2);
    if (is_flexible_) gearbox_.catch_up(unforeseen);
    if (kind_ == DriveKind::stepper && !is_flexible_) stepper_.catch_up(unforeseen);
    mid_speed_ = is_electrical_ ? speed + (speed - last_speed_) * T(0.5) : speed;
    last_speed_ = speed;
    sum_ = {};
    squared_current_ = rotor_turn_ = T(0);
    inner_ = kind_ == DriveKind::stepper ? clip(effort_, top_speed_) : effort_;
    if (kind_ == DriveKind::stepper || (kind_ != DriveKind::velocity && !follows_supply)) return;
    most_inner_ = inner_limit(supply.voltage, shaft_speed(speed));
    if (kind_ == DriveKind::velocity) {
      const T seen = is_blind ? T(0) : (senses_rotor_ ? gearbox_.rotor_speed() : speed);
      inner_ = speed_loop_.step(effort_, seen, most_inner_, supply.is_off);
    }
    if (is_simple()) simple_.request(inner_);
  }

  /// Returns the power that it takes from the bus.
  T substep(Supply<T> supply) {
    if (is_open_) supply.is_off = Mask<T>(true);
    MotorOutput<T> out = motor_step(supply, shaft_speed(mid_speed_));
    if (has_brake_) out.friction += select(supply.is_braked, brake_torque_, T(0));
    if (is_flexible_) {
      rotor_turn_ += gearbox_.rotor_speed();
      out.torque = gearbox_.step(out.torque, out.friction, last_speed_);
    }
    sum_.torque += out.torque;
    sum_.friction += out.friction;
    squared_current_ += out.current * out.current;
    return out.power;
  }

  /// The mean torque on the joint during the step.
  const T& finish(const Supply<T>& supply) {
    torque_ = sum_.torque * share_;
    if (!is_flexible_ && (is_electrical_ || has_brake_))
      torque_ = friction_.step(torque_, sum_.friction * share_, last_speed_);
    current_ = sqrt(squared_current_ * share_);
    if (has_heat_ && heat_.step(current_ * current_ * resistance_)) warm();
    stepped_ = select(supply.is_off, T(0), inner_);
    return torque_;
  }

  /// Whether its encoder turns with the wheel, and if not, the angle that it saw in the last step.
  bool senses_wheel() const { return kind_ != DriveKind::stepper && !senses_rotor_; }
  T sensed_turn() const {
    return (kind_ == DriveKind::stepper ? stepped_ : rotor_turn_ * share_) * T(time_step_);
  }

  std::size_t side() const { return side_; }
  const T& torque() const { return torque_; }
  const T& current() const { return current_; }
  /// A stepper has none.
  T duty(const T& supply) const {
    if (kind_ == DriveKind::stepper) return T(0);
    if (is_simple()) return simple_.duty(inner_, supply, shaft_speed(last_speed_));
    return kind_ == DriveKind::voltage ? clip(inner_, T(1)) : duty_for(voltage_, supply);
  }
  /// The most that its current from the bus grows for each volt.
  T conductance() const { return T(1) / resistance_; }
  /// N·m lost for each rad/s while the effort stays the same.
  T damping() const {
    if (kind_ != DriveKind::voltage) return T(0);
    return is_electrical_ ? bridge_.damping() : simple_.damping();
  }
  const Stepper<T>& stepper() const { return stepper_; }
  const Gearbox<T>& gearbox() const { return gearbox_; }
  const WindingHeat<T>& heat() const { return heat_; }

  /// Where a derivative enters and leaves.
  T& target() { return effort_; }
  void memory(auto visit) {
    visit(last_speed_);
    if (kind_ == DriveKind::velocity) speed_loop_.memory(visit);
    if (kind_ == DriveKind::stepper) stepper_.memory(visit);
    if (is_electrical_) bridge_.memory(visit);
    if (is_simple()) simple_.memory(visit);
    if (is_flexible_) gearbox_.memory(visit);
  }

 private:
  bool is_simple() const { return !is_electrical_ && kind_ != DriveKind::stepper; }
  const T& shaft_speed(const T& wheel_speed) const {
    return is_flexible_ ? gearbox_.rotor_speed() : wheel_speed;
  }

  /// Its straight lines imply a circuit, which gives its power and heat.
  void configure_simple(const DriveFigures<T>& figures, double substep, Timing timing) {
    simple_.configure(figures, substep, timing);
    const Motor<T>& m = figures.motor;
    resistance_ = T(1) / max(m.torque_per_volt * m.current_per_torque, T(1e-6));
    emf_ = m.back_emf / max(m.torque_per_volt, T(1e-9));
    efficiency_ = T(1) / max(emf_ * m.current_per_torque, T(1));
  }

  void warm() {
    warmth_ = heat_.warmth();
    bridge_.warm(warmth_);
    stepper_.warm(warmth_);
  }

  T inner_limit(const T& supply, const T& speed) {
    if (!is_electrical_) return simple_.update_limit(supply, speed);
    if (kind_ == DriveKind::voltage) return T(1);
    // Braking has the back-EMF on its side, so some torque is always left to ask for.
    return torque_constant_ * max(bridge_.most_current(supply, speed), free_current_);
  }

  MotorOutput<T> motor_step(const Supply<T>& supply, const T& speed) {
    if (kind_ == DriveKind::stepper) {
      // An emergency brake stops the pulses, and leaves the current on.
      if (supply.is_shorted) return stepper_.step(T(0), speed, supply.voltage, Mask<T>(false));
      return stepper_.step(inner_, speed, supply.voltage, supply.is_off);
    }
    if (!is_electrical_) return simple_step(supply, speed);
    if (supply.is_shorted) return bridge_.step(T(0), speed);
    T voltage = kind_ == DriveKind::voltage
                    ? bridge_.voltage_for_duty(past(clip(inner_, T(1)), duty_deadband_),
                                               supply.voltage, speed)
                    : bridge_.voltage_for_current(past(inner_, torque_deadband_) / torque_constant_,
                                                  supply.voltage, speed);
    if (any(supply.is_off))
      voltage = select(supply.is_off, bridge_.voltage_when_off(supply.voltage, speed), voltage);
    voltage_ = voltage;
    return bridge_.step(voltage, speed);
  }

  static T past(const T& effort, const T& deadband) {
    return select(deadband > T(0), effort - clip(effort, deadband), effort);
  }

  MotorOutput<T> simple_step(const Supply<T>& supply, const T& speed) {
    const Motor<T>& m = simple_.motor();
    const T idle = supply.is_shorted ? -m.back_emf * speed : T(0);
    const T torque = select(supply.is_off, idle, simple_.step(speed));
    const T current =
        abs(torque) * m.current_per_torque + select(supply.is_off, T(0), m.free_current);
    const T work = torque * speed;
    const T power = select(work > T(0), work / efficiency_, work * efficiency_) +
                    m.free_current * emf_ * abs(speed) + resistance_ * warmth_ * current * current;
    return {torque, T(0), current, select(supply.is_off, T(0), power)};
  }

  Drive<T> simple_;
  Bridge<T> bridge_;
  Stepper<T> stepper_;
  SpeedLoop<T> speed_loop_;
  GearFriction<T> friction_;
  Gearbox<T> gearbox_;
  WindingHeat<T> heat_;

  DriveKind kind_ = DriveKind::torque;
  bool is_electrical_ = false, is_flexible_ = false, has_heat_ = false, senses_rotor_ = false;
  bool has_brake_ = false, is_open_ = false;
  std::size_t side_ = 0;
  double time_step_ = 0;
  T share_{1};  // of a step, for each substep
  T top_speed_{0}, per_rated_voltage_{0}, torque_deadband_{0}, duty_deadband_{0}, brake_torque_{0};
  T resistance_{1}, torque_constant_{0}, free_current_{0}, emf_{0}, efficiency_{1}, warmth_{1};

  T effort_{0};
  T inner_{0}, most_inner_{0};  // what the motor's own drive is asked for, past any speed loop
  T last_speed_{0}, mid_speed_{0};
  MotorOutput<T> sum_;
  T squared_current_{0}, rotor_turn_{0}, stepped_{0};
  T torque_{0}, current_{0}, voltage_{0};
};

}  // namespace trundle
