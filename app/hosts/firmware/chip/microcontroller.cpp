#include "app/hosts/firmware/chip/microcontroller.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace trundle::emulation {
namespace {

constexpr std::uint8_t paint = 0xc5;  // of RAM at power-on
constexpr Cycles longest_batch = 1000;
constexpr std::array<std::uint8_t, 2> jump_to_itself{0xff, 0xcf};

/// simavr tells of a crash only through its one logger.
std::string first_fault;

void hear_of_faults(avr_t* avr, int level, const char* format, va_list arguments) {
  if (level != LOG_ERROR || avr == nullptr || !first_fault.empty()) return;
  std::array<char, 256> buffer{};
  std::vsnprintf(buffer.data(), buffer.size(), format, arguments);
  const std::string_view text(buffer.data());
  const auto says = [&](std::string_view words) { return text.find(words) != std::string::npos; };
  if (says("out of ram")) {
    first_fault = fmt::format("{} address 0x{}, past the end of RAM at {:#06x},",
                              says("write") ? "stored to" : "read from",
                              text.substr(text.find("Address ") + 8, 4), avr->ramend);
  } else if (says("Invalid Opcode")) {
    first_fault = "ran into an instruction that its chip lacks";
  } else if (says("crashed")) {
    first_fault = "ran off the end of its program";
  }
}

avr_t& make_avr(const std::string& chip) {
  avr_global_logger_set(hear_of_faults);
  avr_t* avr = avr_make_mcu_by_name(chip.c_str());
  if (avr == nullptr || avr_init(avr) != 0) throw std::runtime_error("simavr lacks " + chip);
  return *avr;
}

/// simavr reports an access past the end of a memory, and then makes it. So each gets room for
/// every address that a program can form.
void widen(std::uint8_t*& memory, std::size_t size, std::size_t reach) {
  auto* wider = static_cast<std::uint8_t*>(std::calloc(reach + 4, 1));
  if (wider == nullptr) throw std::bad_alloc();
  std::copy_n(memory, size, wider);
  std::free(std::exchange(memory, wider));
}

}  // namespace

void Microcontroller::Alarm::set(Cycles moment) {
  moment_ = moment;
  renew();
}

void Microcontroller::Alarm::cancel() {
  moment_.reset();
  avr_cycle_timer_cancel(&avr_, ring, this);
}

void Microcontroller::Alarm::renew() {
  if (moment_)
    avr_cycle_timer_register(&avr_, std::max(*moment_, avr_.cycle + 1) - avr_.cycle, ring, this);
}

Cycles Microcontroller::Alarm::ring(avr_t* /*avr*/, Cycles /*moment*/, void* self) {
  auto& alarm = *static_cast<Alarm*>(self);
  alarm.moment_.reset();
  alarm.work_();
  return 0;
}

Microcontroller::Microcontroller(const Setup& setup)
    : chip_(setup.chip),
      avr_(make_avr(chip_)),
      // A sleeping chip skips to its next alarm, which must then be near.
      pause_(&alarm([this] { pause_->set(now() + 100); })) {
  avr_.frequency = static_cast<std::uint32_t>(setup.wiring.clock);
  avr_.vcc = avr_.avcc = avr_.aref = 5000;  // mV
  avr_.sleep = [](avr_t* /*avr*/, Cycles /*length*/) {};
  widen(avr_.data, avr_.ramend + 1U, std::size_t{1} << 16U);
  widen(avr_.flash, avr_.flashend + 1U, std::size_t{1} << 24U);
  std::fill(&memory(avr_.ioend + 1U), &memory(avr_.ramend + 1U), paint);
  load(setup.image);
  trap_jumps_to_start();
  on_program_start([this, values = setup.first_values] {
    for (const MemoryWrite& value : values) write(value);
  });

  listener_ = {{}, this};
  listener_.io.kind = "reset listener";
  listener_.io.avr = &avr_;
  listener_.io.reset = [](avr_io_t* io) {
    reinterpret_cast<ResetListener*>(io)->owner->after_reset();
  };
  // It goes last, so that the other modules have been reset by then.
  avr_io_t* last = avr_.io_port;
  while (last->next != nullptr) last = last->next;
  last->next = &listener_.io;
  start_afresh();
}

void Microcontroller::load(const Image& image) {
  std::copy_n(image.flash.begin(), std::min<std::size_t>(image.flash.size(), avr_.flashend + 1U),
              avr_.flash);
  for (avr_eeprom_t* eeprom : modules<avr_eeprom_t>("eeprom"))
    std::copy_n(image.eeprom.begin(), std::min<std::size_t>(image.eeprom.size(), eeprom->size),
                eeprom->eeprom);
  for (const std::string_view name : {"main", "__do_global_ctors"}) {
    const auto found = std::ranges::find(image.functions, name, &Function::name);
    if (found != image.functions.end()) program_start_ = found->address;
  }
}

/// Resets go straight to where the reset vector leads, and the vector becomes a loop. A program
/// that is found there has jumped to address 0.
void Microcontroller::trap_jumps_to_start() {
  const auto word = [&](std::size_t at) { return avr_.flash[at] + 256U * avr_.flash[at + 1]; };
  const bool is_relative = (word(0) & 0xf000U) == 0xc000U;
  avr_.reset_pc = 2 * (is_relative ? (word(0) & 0xfffU) + 1 : (word(0) & 1U) << 16U | word(2));
  avr_.pc = avr_.reset_pc;
  std::ranges::copy(jump_to_itself, avr_.flash);
}

void Microcontroller::start_afresh() {
  is_starting_ = program_start_.has_value();
  avr_.run_cycle_limit = is_starting_ ? 1 : longest_batch;
  avr_.run_cycle_count = 1;
  // simavr would poll a low pin in every cycle.
  for (std::uint8_t line = 0; line < EXTINT_COUNT; ++line)
    avr_extint_set_strict_lvl_trig(&avr_, line, 0);
}

void Microcontroller::after_reset() {
  reply.resets.push_back(ResetCause::watchdog);
  for (Alarm& each : alarms_) each.renew();
  for (const auto& work : after_reset_) work();
  start_afresh();
}

void Microcontroller::reset_after_power_loss() {
  avr_reset(&avr_);
  reply.resets.pop_back();  // Trundle knows of this one
}

void Microcontroller::run_until(Cycles end) {
  pause_->set(end);
  while (now() < end && first_fault.empty()) {
    // A program that has ended, or sleeps for good, leaves its pins as they are.
    if (avr_.state == cpu_Done) avr_.cycle = end;
    avr_.run(&avr_);
    if (is_starting_ && avr_.pc == program_start_) {
      for (const auto& work : at_start_) work();
      is_starting_ = false;
      avr_.run_cycle_limit = longest_batch;
    }
    if (avr_.pc != 0 || !first_fault.empty()) continue;
    reply.resets.push_back(ResetCause::jump_to_start);
    avr_.pc = avr_.reset_pc;
    start_afresh();
  }
  reply.program_counter = avr_.pc;
  reply.is_halted = avr_.state == cpu_Done ||
                    std::equal(jump_to_itself.begin(), jump_to_itself.end(), avr_.flash + avr_.pc);
  reply.crash = first_fault;
}

Cycles Microcontroller::cycles_in(double seconds) const {
  return static_cast<Cycles>(std::llround(seconds * avr_.frequency));
}

std::uint32_t Microcontroller::read(const MemoryWrite& place) const {
  std::uint32_t bits = 0;
  for (std::size_t i = place.size; i-- > 0;) bits = bits * 256 + memory(place.address + i);
  return bits;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the chip
void Microcontroller::write(const MemoryWrite& change) {
  for (std::size_t i = 0; i < change.size; ++i)
    memory(change.address + i) = static_cast<std::uint8_t>(change.bits >> (8 * i));
}

std::uint32_t Microcontroller::untouched_memory() const {
  std::uint32_t longest = 0;
  std::uint32_t stretch = 0;
  for (std::size_t address = avr_.ioend + 1U; address <= avr_.ramend; ++address) {
    stretch = memory(address) == paint ? stretch + 1 : 0;
    longest = std::max(longest, stretch);
  }
  return longest;
}

void Microcontroller::notice(const Notice& what) {
  constexpr std::size_t most = 200;
  if (noticed_.size() == most || std::ranges::count(noticed_, what) > 0) return;
  noticed_.push_back(what);
  reply.notices.push_back(what);
}

void Microcontroller::around_write(Address address, WriteHook hook) {
  auto& slot = avr_.io[AVR_DATA_TO_IO(address)].w;
  const auto next = [this, address, earlier = slot](std::uint8_t value) {
    if (earlier.c != nullptr) return earlier.c(&avr_, address, value, earlier.param);
    memory(address) = value;
  };
  slot.param = &write_hooks_.emplace_back(Hook{std::move(hook), next});
  slot.c = [](avr_t* /*avr*/, Address /*address*/, std::uint8_t value, void* self) {
    const Hook& own = *static_cast<Hook*>(self);
    own.own(value, own.next);
  };
}

std::uint8_t Microcontroller::ones_written(std::uint8_t value) const {
  constexpr std::uint8_t sbi = 0x9a;
  const std::uint8_t* instruction = avr_.flash + avr_.pc;
  return instruction[1] == sbi ? static_cast<std::uint8_t>(1U << instruction[0] % 8U) : value;
}

void Microcontroller::after_write(Address address, std::function<void()> work) {
  around_write(address, [work = std::move(work)](std::uint8_t value, const auto& next) {
    next(value);
    work();
  });
}

void Microcontroller::on_read(Address address, std::function<std::uint8_t()> value) {
  auto& slot = avr_.io[AVR_DATA_TO_IO(address)].r;
  slot.param = &read_hooks_.emplace_back(std::move(value));
  slot.c = [](avr_t* /*avr*/, Address /*address*/, void* self) {
    return (*static_cast<std::function<std::uint8_t()>*>(self))();
  };
}

void Microcontroller::on_signal(avr_irq_t& line, std::function<void(std::uint32_t)> listener) {
  avr_irq_register_notify(
      &line,
      [](avr_irq_t* /*line*/, std::uint32_t value, void* self) {
        (*static_cast<std::function<void(std::uint32_t)>*>(self))(value);
      },
      &listeners_.emplace_back(std::move(listener)));
}

}  // namespace trundle::emulation
