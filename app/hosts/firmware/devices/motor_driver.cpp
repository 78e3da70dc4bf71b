#include "app/hosts/firmware/devices/motor_driver.h"

namespace trundle::emulation {
namespace {

using Driver = MotorWiring::Driver;

/// The pins whose levels it heeds at all times.
std::vector<Pin> steady_pins(const MotorWiring& wiring) {
  std::vector<Pin> all;
  if (wiring.driver == Driver::pwm_and_direction) all = {wiring.pwm, wiring.direction};
  if (wiring.driver == Driver::pwm_and_inputs) all = {wiring.pwm, wiring.in1, wiring.in2};
  if (wiring.driver == Driver::two_pwms) all = {wiring.in1, wiring.in2};
  for (const auto& pin : {wiring.enable, wiring.disable}) {
    if (pin) all.push_back(*pin);
  }
  return all;
}

}  // namespace

MotorDriver::MotorDriver(Microcontroller& chip, Pins& pins, const MotorWiring& wiring)
    : chip_(chip), pins_(pins), wiring_(wiring), order_(order_now()) {
  pins.on_change(steady_pins(wiring), [this] { catch_up(); });
  if (wiring.driver != Driver::stepper) return;
  pins.on_rise(wiring.step, [this] {
    if (is_enabled()) sum_.steps += is_high(wiring_.direction) == wiring_.is_inverted ? -1 : 1;
  });
}

void MotorDriver::on_update(const std::function<void()>& work) {
  for (const Pin pin : {wiring_.pwm, wiring_.in1, wiring_.in2}) {
    if (pin == wiring_.pwm || wiring_.driver == Driver::two_pwms) pins_.on_new_duty(pin, work);
  }
}

bool MotorDriver::is_enabled() const {
  return (!wiring_.enable || is_high(*wiring_.enable)) &&
         !(wiring_.disable && is_high(*wiring_.disable));
}

MotorDriver::Order MotorDriver::order_now() const {
  if (wiring_.driver == Driver::none || !is_enabled()) return {};
  if (wiring_.driver == Driver::stepper) return {0, false};
  if (wiring_.driver == Driver::pwm_and_direction)
    return {pins_.level(wiring_.pwm) * (2 * pins_.level(wiring_.direction) - 1), false};
  const double forward = pins_.level(wiring_.in1);
  const double backward = pins_.level(wiring_.in2);
  const double gate = wiring_.driver == Driver::two_pwms ? 1 : pins_.level(wiring_.pwm);
  return {gate * (forward - backward), forward == 0 && backward == 0};
}

void MotorDriver::catch_up() {
  const auto length = static_cast<double>(chip_.now() - std::exchange(since_, chip_.now()));
  sum_.duty += order_.duty * length;
  if (order_.is_open) sum_.open_share += length;
  order_ = order_now();
}

DriverActivity MotorDriver::take_activity() {
  catch_up();
  const double length = std::max(1.0, static_cast<double>(since_ - std::exchange(began_, since_)));
  const DriverActivity sum = std::exchange(sum_, {});
  return {(wiring_.is_inverted ? -sum.duty : sum.duty) / length, sum.open_share / length,
          sum.steps};
}

}  // namespace trundle::emulation
