#include "core/export/firmware/sketch_imu.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace trundle {
namespace {

/// What a study asks of the chip. One that has no chip of its own gets the keys' defaults.
struct ImuWishes {
  explicit ImuWishes(const Study& study) {
    const Schema& keys = study.model->robot;
    const bool is_chip = keys[keys.index("imu")].name_of(study.robot[keys.index("imu")]) == "chip";
    const auto value = [&](std::string_view key, double otherwise = 0) {
      const auto index = keys.find(key);
      if (!index) return otherwise;
      return is_chip ? study.robot[*index] : keys[*index].nominal;
    };
    rate = value("imu_rate");
    bandwidth = value("gyro_bandwidth");
    gyro_range = value("gyro_range") / degree;
    accelerometer_range = value("accelerometer_range", 4 * standard_gravity) / standard_gravity;
  }

  double rate, bandwidth;      ///< Hz
  double gyro_range;           ///< °/s
  double accelerometer_range;  ///< g
};

/// By ratio.
std::size_t nearest_setting(std::span<const double> settings, double wish) {
  const auto miss = [&](double each) { return std::abs(std::log(each / wish)); };
  return static_cast<std::size_t>(std::ranges::min_element(settings, {}, miss) - settings.begin());
}

std::string register_value(std::size_t value) { return fmt::format("0x{:02X}", value); }

void describe_axis(const std::string& name, ChipDirection direction, CTemplate& c) {
  c.word(name + "_axis", std::to_string(direction.axis));
  // The sign goes on a float, since the most negative count has no opposite.
  c.word(name + "_sign", direction.sign < 0 ? "-(float)" : "");
}

void describe_mpu6050(const ImuWishes& wishes, std::size_t gyro, std::size_t accel, CTemplate& c) {
  constexpr std::array bandwidths{188.0, 98.0, 42.0, 20.0, 10.0, 5.0};  // of settings 1 to 6
  constexpr std::array counts_per_degree{131.0, 65.5, 32.8, 16.4};
  const std::size_t filter = nearest_setting(bandwidths, wishes.bandwidth);
  const double divider = std::clamp(std::round(1000 / wishes.rate), 1.0, 256.0);
  c.set("mpu6050");
  c.word("imu_name", "an MPU-6050");
  c.word("imu_divider", register_value(static_cast<std::size_t>(divider) - 1));
  c.word("imu_rate", fmt::format("{:.0f}", 1000 / divider));
  c.word("imu_filter", register_value(filter + 1));
  c.word("imu_bandwidth", fmt::format("{:g}", bandwidths.at(filter)));
  c.word("gyro_setting", register_value(gyro << 3U));
  c.word("accel_setting", register_value(accel << 3U));
  c.figure("rate_per_count", degree / counts_per_degree.at(gyro), "rad/s, of the gyro");
  c.figure("accel_per_count", std::ldexp(standard_gravity / 16384, static_cast<int>(accel)),
           "m/s^2, of the accelerometer");
}

void describe_lsm6ds33(const ImuWishes& wishes, std::size_t gyro, std::size_t accel, CTemplate& c) {
  constexpr std::array rates{13.0, 26.0, 52.0, 104.0, 208.0, 416.0, 833.0, 1660.0};  // 1 to 8
  constexpr std::array<std::size_t, 4> accel_codes{0, 2, 3, 1};
  const std::size_t rate = nearest_setting(rates, wishes.rate);
  c.word("imu_name", "an LSM6DS33");
  c.word("imu_rate", fmt::format("{:g}", rates.at(rate)));
  c.word("gyro_setting", register_value((rate + 1) << 4U | gyro << 2U));
  c.word("accel_setting", register_value((rate + 1) << 4U | accel_codes.at(accel) << 2U));
  c.figure("rate_per_count", std::ldexp(0.00875 * degree, static_cast<int>(gyro)),
           "rad/s, of the gyro");
  c.figure("accel_per_count", std::ldexp(0.000061 * standard_gravity, static_cast<int>(accel)),
           "m/s^2, of the accelerometer");
}

}  // namespace

void describe_imu(const Study& study, const ImuWiring& imu, CTemplate& c) {
  constexpr std::array gyro_ranges{250.0, 500.0, 1000.0, 2000.0};
  constexpr std::array accelerometer_ranges{2.0, 4.0, 8.0, 16.0};
  const ImuWishes wishes(study);
  const std::size_t gyro = nearest_setting(gyro_ranges, wishes.gyro_range);
  const std::size_t accel = nearest_setting(accelerometer_ranges, wishes.accelerometer_range);
  c.set("imu");
  c.word("imu_address", register_value(static_cast<std::size_t>(imu.address)));
  c.word("gyro_range", fmt::format("{:g}", gyro_ranges.at(gyro)));
  c.word("accel_range", fmt::format("{:g}", accelerometer_ranges.at(accel)));
  (imu.kind == ImuWiring::Kind::mpu6050 ? describe_mpu6050 : describe_lsm6ds33)(wishes, gyro, accel,
                                                                                c);
  describe_axis("forward", imu.forward, c);
  describe_axis("left", imu.left(), c);
  describe_axis("up", imu.up, c);
  c.gain("pitch_rate_offset", 0, "rad/s that the gyro reads at rest; the command c measures it");
  c.gain("yaw_rate_offset", 0, "rad/s that the gyro reads at rest; the command c measures it");
}

}  // namespace trundle
