#include "app/hosts/firmware/chip/timers.h"

#include <algorithm>
#include <array>

namespace trundle::emulation {
namespace {

/// A mode of a timer, as the data sheet's table of WGM bits gives it.
struct Waveform {
  enum class Shape { other, fast, phase_correct };
  enum class Top { fixed, compare_a, capture };

  Shape shape = Shape::other;
  Top top = Top::fixed;
  unsigned bits = 0;  ///< of a fixed top
};

using enum Waveform::Shape;
using enum Waveform::Top;
// clang-format off
constexpr std::array<Waveform, 16> narrow_modes{{
    {}, {phase_correct, fixed, 8}, {}, {fast, fixed, 8},
    {}, {phase_correct, compare_a}, {}, {fast, compare_a}}};
constexpr std::array<Waveform, 16> wide_modes{{
    {}, {phase_correct, fixed, 8}, {phase_correct, fixed, 9}, {phase_correct, fixed, 10},
    {}, {fast, fixed, 8}, {fast, fixed, 9}, {fast, fixed, 10},
    {phase_correct, capture}, {phase_correct, compare_a}, {phase_correct, capture}, {phase_correct, compare_a},
    {other, capture}, {}, {fast, capture}, {fast, compare_a}}};
// clang-format on

const std::array<Waveform, 16>& modes_of(const avr_timer_t& timer) {
  return timer.r_tcnth == 0 ? narrow_modes : wide_modes;
}

const Waveform& waveform_of(avr_timer_t& timer) {
  return modes_of(timer).at(avr_regbit_get_array(timer.io.avr, timer.wgm, 4));
}

Address register_of(avr_regbit_t bits) { return bits.reg; }

double word_at(const avr_t& avr, Address low, Address high) {
  return avr.data[low] + (high == 0 ? 0 : 256 * avr.data[high]);
}

std::optional<double> duty_of(avr_timer_t& timer, const avr_timer_comp_t& output) {
  avr_t& avr = *timer.io.avr;
  const unsigned polarity = avr_regbit_get(&avr, output.com);
  const auto [shape, top_kind, bits] = waveform_of(timer);
  if (polarity < avr_timer_com_clear || shape == other) return std::nullopt;
  if (avr_regbit_get_array(&avr, timer.cs, 4) == 0) return 0;
  double top = (1U << bits) - 1;
  if (top_kind == capture) top = word_at(avr, timer.r_icr, timer.r_icrh);
  if (top_kind == compare_a) top = word_at(avr, timer.comp[0].r_ocr, timer.comp[0].r_ocrh);
  const double extra = shape == fast ? 1 : 0;
  const double high =
      (word_at(avr, output.r_ocr, output.r_ocrh) + extra) / std::max(top + extra, 1.0);
  return polarity == avr_timer_com_set ? 1 - std::min(high, 1.0) : std::min(high, 1.0);
}

/// The ATmega32U4's Timer4, which simavr lacks. It gives a duty, and no interrupts.
void add_fourth_timer(Microcontroller& chip, std::vector<PwmOutput>& all) {
  constexpr Address control_a = 0xc0;
  constexpr Address control_c = 0xc2;
  constexpr Address compare_a = 0xcf;
  constexpr Address top = 0xd1;
  constexpr Address compare_d = 0xd2;
  const auto add = [&](Pin pin, Address control, unsigned connected, Address compare) {
    const auto duty = [&chip, control, connected, compare]() -> std::optional<double> {
      if ((chip.memory(control) & connected) == 0) return std::nullopt;
      return std::min(1.0,
                      chip.memory(compare) / (chip.memory(top) == 0 ? 255.0 : chip.memory(top)));
    };
    all.push_back({pin, control, compare, {control, compare, top}, duty});
  };
  add({'C', 7}, control_a, 0xc0, compare_a);
  add({'D', 7}, control_c, 0x0c, compare_d);
}

void add_missing_modes(avr_timer_t& timer) {
  for (std::size_t i = 0; i < modes_of(timer).size(); ++i) {
    const auto [shape, top, bits] = modes_of(timer).at(i);
    avr_timer_wgm_t& mode = timer.wgm_op[i];
    if (top != fixed) {
      mode.kind = avr_timer_wgm_pwm;
      mode.top = top == capture ? avr_timer_wgm_reg_icr : avr_timer_wgm_reg_ocra;
    } else if (shape == phase_correct) {
      mode.kind = avr_timer_wgm_fc_pwm;
      mode.size = bits & 0xffU;
    }
  }
}

/// simavr only counts up. Counting up and down takes as long as counting up at half the rate.
void halve_rate_when_phase_correct(Microcontroller& chip, avr_timer_t& timer) {
  std::array<std::uint8_t, 16> shifts{};
  std::ranges::copy(timer.cs_div, shifts.begin());
  for (const Address control : {register_of(timer.wgm[0]), register_of(timer.cs[0])}) {
    chip.around_write(
        control, [&chip, &timer, control, shifts](std::uint8_t value, const auto& next) {
          const std::uint8_t before = std::exchange(chip.memory(control), value);
          const bool is_halved = waveform_of(timer).shape == phase_correct;
          chip.memory(control) = before;
          std::ranges::transform(shifts, timer.cs_div, [&](std::uint8_t shift) {
            return static_cast<std::uint8_t>(is_halved && shift < 16 ? shift + 1 : shift);
          });
          next(value);
        });
  }
}

/// simavr reads a top from the capture register only as the clock is started.
void restart_on_new_top(Microcontroller& chip, avr_timer_t& timer) {
  chip.after_write(timer.r_icr, [&chip, &timer] {
    if (waveform_of(timer).top != capture ||
        word_at(chip.avr(), timer.r_icr, timer.r_icrh) == timer.tov_top)
      return;
    const Address control = timer.cs[0].reg;
    const std::uint8_t running = chip.memory(control);
    const auto& slot = chip.avr().io[AVR_DATA_TO_IO(control)].w;
    slot.c(&chip.avr(), control, running & 0xf8U, slot.param);
    slot.c(&chip.avr(), control, running, slot.param);
  });
}

}  // namespace

std::vector<PwmOutput> pwm_outputs(Microcontroller& chip) {
  std::vector<PwmOutput> all;
  const auto ports = chip.modules<avr_ioport_t>("port");
  for (avr_timer_t* timer : chip.modules<avr_timer_t>("timer")) {
    for (const avr_timer_comp_t& output : timer->comp) {
      const auto port =
          std::ranges::find(ports, register_of(output.com_pin), &avr_ioport_t::r_port);
      if (port == ports.end()) continue;
      std::vector<Address> registers{register_of(timer->wgm[0]), register_of(timer->cs[0]),
                                     timer->comp[0].r_ocr, output.r_ocr};
      if (timer->r_icr != 0) registers.push_back(timer->r_icr);
      all.push_back({{(*port)->name, static_cast<int>(output.com_pin.bit)},
                     register_of(output.com),
                     output.r_ocr,
                     registers,
                     [timer, &output] { return duty_of(*timer, output); }});
    }
  }
  if (chip.is("atmega32u4")) add_fourth_timer(chip, all);
  return all;
}

void complete_timers(Microcontroller& chip) {
  for (avr_timer_t* timer : chip.modules<avr_timer_t>("timer")) {
    add_missing_modes(*timer);
    halve_rate_when_phase_correct(chip, *timer);
    if (timer->r_icr != 0) restart_on_new_top(chip, *timer);
  }
}

}  // namespace trundle::emulation
