#include "app/hosts/firmware/devices/encoder.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace trundle::emulation {

Encoder::Encoder(Microcontroller& chip, Pins& pins, MotorWiring wiring)
    : chip_(chip), pins_(pins), wiring_(std::move(wiring)), edge_(chip.alarm([this] {
        count_ += std::llround(to_) > count_ ? 1 : -1;
        show_count();
        await_edge();
      })) {
  show_count();
}

void Encoder::turn_to(double angle, Cycles end) {
  if (wiring_.encoder.empty() || !std::isfinite(angle)) return;
  const double sign = wiring_.is_encoder_inverted ? -1 : 1;
  from_ = std::exchange(to_, sign * angle * wiring_.counts / (2 * std::numbers::pi));
  began_ = chip_.now();
  end_ = std::max(end, began_);
  await_edge();
}

void Encoder::await_edge() {
  constexpr Cycles closest = 8;
  const std::int64_t last = std::llround(to_);
  if (last == count_) return edge_.cancel();
  const double threshold = static_cast<double>(count_) + (last > count_ ? 0.5 : -0.5);
  const double share = to_ == from_ ? 0 : std::clamp((threshold - from_) / (to_ - from_), 0.0, 1.0);
  edge_.set(std::max(chip_.now() + closest,
                     began_ + static_cast<Cycles>(share * static_cast<double>(end_ - began_))));
}

void Encoder::show_count() {
  const std::vector<Pin>& pins = wiring_.encoder;
  const std::uint64_t phase = static_cast<std::uint64_t>(count_) % 4;
  if (pins.size() == 1) pins_.drive(pins[0], phase % 2 == 1);
  if (pins.size() < 2) return;
  const bool a = phase == 1 || phase == 2;
  const bool b = phase >= 2;
  pins_.drive(pins[1], b);
  pins_.drive(pins[0], wiring_.is_encoder_xor ? a != b : a);
}

}  // namespace trundle::emulation
