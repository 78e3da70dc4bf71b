#include <Eigen/Geometry>

#include <algorithm>

#include "app/hosts/firmware/devices/imu.h"

namespace trundle::emulation {
namespace {

namespace mpu {
enum Register : std::uint8_t {
  rate_divider = 0x19,
  filter = 0x1a,
  gyro_range = 0x1b,
  accelerometer_range = 0x1c,
  queued_signals = 0x23,
  pin_manner = 0x37,
  interrupts_on = 0x38,
  interrupts_due = 0x3a,
  first_reading = 0x3b,
  first_rate = 0x43,
  past_readings = 0x49,
  user_control = 0x6a,
  power = 0x6b,
  memory_bank = 0x6d,
  memory_place = 0x6e,
  memory_data = 0x6f,
  queue_size_high = 0x72,
  queue_size_low = 0x73,
  queue_data = 0x74,
  identity = 0x75,
};
constexpr std::uint8_t data_ready = 0x01, packet_ready = 0x02, overflowed = 0x10;
constexpr std::size_t queue_capacity = 1024;
}  // namespace mpu

void append_big_endian(auto& bytes, std::int64_t value, unsigned size) {
  while (size-- > 0)
    bytes.push_back(static_cast<std::uint8_t>(static_cast<std::uint64_t>(value) >> (8 * size)));
}

/// Its offset registers are kept but not applied: a sketch sets them to cancel the bias of its
/// author's chip, and the robot's own biases stand for what is left.
class Mpu6050 final : public Imu {
 public:
  Mpu6050(Microcontroller& own_chip, Pins& pins, const Setup& setup)
      : Imu(own_chip, pins, setup),
        sample_(chip.alarm([this] { take_sample(); })),
        pulse_end_(chip.alarm([this] { signal(is_active_low()); })),
        time_step_(setup.time_step),
        response_(setup.time_step / (setup.time_step + setup.dmp_lag)) {
    reset();
    sample_.set(next_sample_ = sample_period());
  }

  void feel(const Surroundings& now) override {
    Imu::feel(now);
    const double share = has_felt_ ? response_ : 1;
    has_felt_ = true;
    pitch_ += share * (now.pitch - pitch_);
    roll_ += share * (now.roll - roll_);
    yaw_ += time_step_ * (now.rate[2] * std::cos(now.pitch) - now.rate[0] * std::sin(now.pitch));
  }

  void begin_reading() override { std::ranges::copy(latest_, &registers[mpu::first_reading]); }

  std::uint8_t after(std::uint8_t place) const override {
    return place == mpu::memory_data || place == mpu::queue_data ? place : Imu::after(place);
  }

  std::uint8_t read(std::uint8_t place) override {
    if (place == mpu::first_rate + 2 * timed_axis() && !runs_dmp()) note_gyro_reading();
    if (place == mpu::first_rate + 2 * timed_axis() && is_set(mpu::power, 0x40))
      chip.notice({Notice::Kind::asleep});
    if (place == mpu::memory_data) return next_memory();
    if (place == mpu::queue_data) return next_queued();
    if (place == mpu::queue_size_high) {
      registers[mpu::queue_size_low] = static_cast<std::uint8_t>(queue_.size());
      return static_cast<std::uint8_t>(queue_.size() / 256);
    }
    const std::uint8_t value = registers.at(place);
    if (place == mpu::interrupts_due || is_set(mpu::pin_manner, 0x10)) {
      registers[mpu::interrupts_due] = 0;
      if (is_latched()) signal(is_active_low());
    }
    return value;
  }

  void write(std::uint8_t place, std::uint8_t value) override {
    if (place == mpu::power && value >= 0x80) return reset();
    if (place == mpu::identity || (place >= mpu::interrupts_due && place < mpu::past_readings))
      return;
    if (place == mpu::memory_data) {
      next_memory() = value;
      ++uploaded_;
      return;
    }
    registers.at(place) = value;
    if (place == mpu::filter) choose_filters();
    if (place == mpu::pin_manner) signal(is_active_low());
    if (place != mpu::user_control) return;
    if (is_set(mpu::user_control, 0x04)) {
      queue_.clear();
      taken_ = 0;
    }
    registers[mpu::user_control] &= 0xf0U;  // the resets clear themselves
    if (runs_dmp()) chip.notice({Notice::Kind::dmp});
  }

 private:
  bool is_set(mpu::Register place, unsigned bits) const { return (registers[place] & bits) != 0; }
  bool is_active_low() const { return is_set(mpu::pin_manner, 0x80); }
  bool is_latched() const { return is_set(mpu::pin_manner, 0x20); }
  bool runs_dmp() const { return is_set(mpu::user_control, 0x80); }
  std::size_t filter_setting() const { return registers[mpu::filter] % 8U % 7U; }
  /// The DMP's code cannot be run, but its size tells which of the two usual programs it is.
  bool has_short_packets() const { return uploaded_ > 2500; }

  void reset() {
    registers = {};
    registers[mpu::power] = 0x40;  // asleep
    registers[mpu::identity] = 0x68;
    latest_.assign(mpu::past_readings - mpu::first_reading, 0);
    queue_.clear();
    uploaded_ = taken_ = 0;
    choose_filters();
  }

  /// From the register map's table for DLPF_CFG.
  void choose_filters() {
    // clang-format off
    constexpr std::array<Filter, 7> accelerometer{{{260, 0}, {184, 0.002}, {94, 0.003}, {44, 0.0049}, {21, 0.0085}, {10, 0.0138}, {5, 0.019}}};
    constexpr std::array<Filter, 7> gyro{{{256, 0.00098}, {188, 0.0019}, {98, 0.0028}, {42, 0.0048}, {20, 0.0083}, {10, 0.0134}, {5, 0.0186}}};
    // clang-format on
    set_filters(accelerometer.at(filter_setting()), gyro.at(filter_setting()));
  }

  Cycles sample_period() const {
    return chip.cycles_in((registers[mpu::rate_divider] + 1) / (filter_setting() == 0 ? 8e3 : 1e3));
  }
  double force_count() const {
    return standard_gravity / (16384U >> (registers[mpu::accelerometer_range] / 8U % 4U));
  }
  double rate_count() const {
    return degree / 131 * (1U << (registers[mpu::gyro_range] / 8U % 4U));
  }

  void take_sample() {
    sample_.set(next_sample_ += sample_period());
    if (is_set(mpu::power, 0x40)) return;
    constexpr int room_temperature = -3920;  // counts, for 25 °C
    latest_.clear();
    for (std::size_t i = 0; i < 3; ++i)
      append_big_endian(latest_, force_counts(i, force_count()), 2);
    append_big_endian(latest_, room_temperature, 2);
    for (std::size_t i = 0; i < 3; ++i) append_big_endian(latest_, rate_counts(i, rate_count()), 2);

    unsigned events = mpu::data_ready;
    if (is_set(mpu::user_control, 0x40)) events |= runs_dmp() ? queue_packet() : queue_readings();
    if (queue_.size() > mpu::queue_capacity) {
      queue_.erase(queue_.begin(), queue_.end() - mpu::queue_capacity);
      events |= mpu::overflowed;
    }
    registers[mpu::interrupts_due] |= static_cast<std::uint8_t>(events);
    if (!is_set(mpu::interrupts_on, events)) return;
    signal(!is_active_low());
    if (!is_latched()) pulse_end_.set(chip.now() + chip.cycles_in(50e-6));
  }

  unsigned queue_readings() {
    constexpr std::array<unsigned, 7> switches{0x08, 0x08, 0x08, 0x80, 0x40, 0x20, 0x10};
    packet_size_ = 0;
    for (std::size_t i = 0; i < latest_.size(); ++i) {
      if (!is_set(mpu::queued_signals, switches.at(i / 2))) continue;
      queue_.push_back(latest_[i]);
      ++packet_size_;
    }
    return 0;
  }

  /// An ideal estimate of attitude, which only lags.
  unsigned queue_packet() {
    constexpr std::size_t divisor_place = 0x216;
    if (samples_++ % (256U * memory_[divisor_place] + memory_[divisor_place + 1] + 1) != 0)
      return 0;
    Eigen::Matrix3d mounting;  // from the chip's axes to the body's
    for (Eigen::Index row = 0; row < 3; ++row) {
      ChipVector body{};
      body.at(static_cast<std::size_t>(row)) = 1;
      mounting.row(row) = Eigen::Vector3d(in_chip_axes(body).data());
    }
    const Eigen::Quaterniond turn = Eigen::AngleAxisd(yaw_, Eigen::Vector3d::UnitZ()) *
                                    Eigen::AngleAxisd(pitch_, Eigen::Vector3d::UnitY()) *
                                    Eigen::AngleAxisd(roll_, Eigen::Vector3d::UnitX()) *
                                    Eigen::Quaterniond(mounting);
    for (const double part : {turn.w(), turn.x(), turn.y(), turn.z()})
      append_big_endian(queue_, std::llround(part * 0x1p30), 4);
    for (std::size_t i = 0; i < 6; ++i) {
      const bool is_force = has_short_packets() == (i < 3);
      const std::int64_t counts =
          is_force ? force_counts(i % 3, force_count() * (has_short_packets() ? 1 : 2))
                   : rate_counts(i % 3, rate_count());
      append_big_endian(queue_, counts, 2);
      if (!has_short_packets()) append_big_endian(queue_, 0, 2);
    }
    if (!has_short_packets()) append_big_endian(queue_, 0, 2);
    packet_size_ = has_short_packets() ? 28 : 42;
    return mpu::packet_ready;
  }

  std::uint8_t& next_memory() {
    return memory_.at(registers[mpu::memory_bank] % 32U * 256U + registers[mpu::memory_place]++);
  }

  std::uint8_t next_queued() {
    if (queue_.empty()) return 0;
    if (packet_size_ > 0 && taken_++ % packet_size_ == 0) note_gyro_reading();
    const std::uint8_t byte = queue_.front();
    queue_.pop_front();
    return byte;
  }

  Microcontroller::Alarm& sample_;
  Microcontroller::Alarm& pulse_end_;
  Cycles next_sample_ = 0;
  std::vector<std::uint8_t> latest_;
  std::deque<std::uint8_t> queue_;
  std::array<std::uint8_t, 8192> memory_{};
  std::size_t uploaded_ = 0, taken_ = 0, packet_size_ = 0, samples_ = 0;
  double time_step_, response_;
  double pitch_ = 0, roll_ = 0, yaw_ = 0;
  bool has_felt_ = false;
};

}  // namespace

std::unique_ptr<Imu> make_mpu6050(Microcontroller& chip, Pins& pins, const Setup& setup) {
  return std::make_unique<Mpu6050>(chip, pins, setup);
}

}  // namespace trundle::emulation
