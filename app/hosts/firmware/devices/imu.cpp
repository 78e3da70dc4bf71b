#include "app/hosts/firmware/devices/imu.h"

#include <algorithm>
#include <cmath>

namespace trundle::emulation {
namespace {

std::int16_t in_counts(double value, double count) {
  return static_cast<std::int16_t>(std::lround(std::clamp(value / count, -32768.0, 32767.0)));
}

}  // namespace

Imu::Imu(Microcontroller& own_chip, Pins& own_pins, const Setup& setup)
    : chip(own_chip),
      wiring(*setup.wiring.imu),
      pins_(own_pins),
      balances_(setup.balances),
      time_step_(setup.time_step),
      accelerometer_density_(setup.accelerometer_density),
      gyro_density_(setup.gyro_density),
      seed_(setup.seed) {
  signal(false);
}

ChipVector Imu::in_chip_axes(const ChipVector& body) const {
  ChipVector own{};
  const std::array directions{wiring.forward, wiring.left(), wiring.up};
  for (std::size_t i = 0; i < directions.size(); ++i)
    own.at(directions.at(i).axis) = directions.at(i).sign * body.at(i);
  return own;
}

void Imu::feel(const Surroundings& surroundings) {
  std::ranges::copy(in_chip_axes(surroundings.force), truth_.begin());
  std::ranges::copy(in_chip_axes(surroundings.rate), truth_.begin() + 3);
  if (axes_.empty()) rebuild_axes();
  for (std::size_t i = 0; i < axes_.size(); ++i) axes_[i].follow(truth_.at(i));
}

void Imu::reseed(std::uint64_t seed) {
  seed_ = seed;
  rebuild_axes();
}

void Imu::set_filters(Filter accelerometer, Filter gyro) {
  const std::array wanted{accelerometer, gyro};
  if (std::exchange(filters_, wanted) != wanted && !axes_.empty()) rebuild_axes();
}

void Imu::rebuild_axes() {
  std::vector<ChipAxis<double>> fresh;
  for (std::size_t i = 0; i < truth_.size(); ++i) {
    const auto [bandwidth, delay] = filters_.at(i / 3);
    // Holding the truth through a step already delays it by half of one.
    const double rest = std::clamp(delay - time_step_ / 2, 0.0, (most_chip_steps - 2) * time_step_);
    seed_ = derive_seed(seed_, "axis");
    fresh.emplace_back(ChipFigures<double>{i < 3 ? accelerometer_density_ : gyro_density_,
                                           bandwidth, rest, 1e9, 0},
                       1 / time_step_, time_step_,
                       axes_.empty() ? truth_.at(i) : axes_[i].reading(),
                       Noise<double>({&seed_, 1}));
  }
  axes_ = std::move(fresh);
}

std::int16_t Imu::force_counts(std::size_t axis, double count) const {
  return in_counts(axes_.at(axis).reading(), count);
}

std::int16_t Imu::rate_counts(std::size_t axis, double count) const {
  return in_counts(axes_.at(3 + axis).reading(), count);
}

void Imu::signal(bool is_high) {
  if (wiring.interrupt) pins_.drive(*wiring.interrupt, is_high);
}

}  // namespace trundle::emulation
