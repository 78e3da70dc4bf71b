#pragma once

#include <deque>
#include <functional>
#include <string_view>

#include "app/hosts/firmware/chip/simavr.h"
#include "core/run/firmware/protocol.h"

namespace trundle::emulation {

using Cycles = avr_cycle_count_t;
using Address = avr_io_addr_t;

/// simavr's AVR, with hooks for the devices, and with its faults caught. It lasts as long as the
/// process, and so must all that is hooked to it.
class Microcontroller {
 public:
  /// Work for a later moment. Unlike simavr's own timers, it outlives a reset.
  class Alarm {
   public:
    Alarm(avr_t& avr, std::function<void()> work) : avr_(avr), work_(std::move(work)) {}
    void set(Cycles moment);
    void cancel();
    void renew();

   private:
    static Cycles ring(avr_t* avr, Cycles moment, void* self);

    avr_t& avr_;
    std::function<void()> work_;
    std::optional<Cycles> moment_;
  };
  /// Takes the byte that the program writes, and what would otherwise be done with it.
  using WriteHook = std::function<void(std::uint8_t, const std::function<void(std::uint8_t)>&)>;

  explicit Microcontroller(const Setup& setup);

  avr_t& avr() const { return avr_; }
  bool is(std::string_view chip) const { return chip_ == chip; }
  Cycles now() const { return avr_.cycle; }
  Cycles cycles_in(double seconds) const;
  double seconds_in(Cycles cycles) const { return static_cast<double>(cycles) / avr_.frequency; }
  std::uint8_t& memory(std::size_t address) const { return avr_.data[address]; }
  std::uint32_t read(const MemoryWrite& place) const;
  void write(const MemoryWrite& change);

  /// simavr's modules of one kind, such as "timer".
  template <class Module>
  std::vector<Module*> modules(std::string_view kind) const {
    std::vector<Module*> all;
    for (avr_io_t* each = avr_.io_port; each != nullptr; each = each->next) {
      if (each->kind == kind) all.push_back(reinterpret_cast<Module*>(each));
    }
    return all;
  }

  Alarm& alarm(std::function<void()> work) { return alarms_.emplace_back(avr_, std::move(work)); }
  void around_write(Address address, WriteHook hook);
  /// In a write hook, for a register where a one acts. simavr's `sbi` would write back every bit
  /// that reads as one.
  std::uint8_t ones_written(std::uint8_t value) const;
  void after_write(Address address, std::function<void()> work);
  void on_read(Address address, std::function<std::uint8_t()> value);
  /// `listener` is called before the line takes its new value.
  void on_signal(avr_irq_t& line, std::function<void(std::uint32_t)> listener);
  void on_reset(std::function<void()> work) { after_reset_.push_back(std::move(work)); }
  /// Once the program has given its variables their first values, each time that it starts.
  void on_program_start(std::function<void()> work) { at_start_.push_back(std::move(work)); }

  void run_until(Cycles end);
  void reset_after_power_loss();
  /// The longest stretch of RAM that nothing has written.
  std::uint32_t untouched_memory() const;
  void notice(const Notice& what);

  /// What the present step has brought so far. The devices add to it.
  Reply reply;

 private:
  struct Hook {
    WriteHook own;
    std::function<void(std::uint8_t)> next;
  };
  /// A module of simavr's, so as to hear of resets.
  struct ResetListener {
    avr_io_t io{};
    Microcontroller* owner = nullptr;
  };

  void load(const Image& image);
  void trap_jumps_to_start();
  void after_reset();
  void start_afresh();

  std::string chip_;
  avr_t& avr_;
  std::optional<std::uint32_t> program_start_;  // before any constructor
  bool is_starting_ = false;
  ResetListener listener_;
  std::vector<Notice> noticed_;
  std::vector<std::function<void()>> after_reset_, at_start_;
  // simavr points into these.
  std::deque<Alarm> alarms_;
  std::deque<Hook> write_hooks_;
  std::deque<std::function<std::uint8_t()>> read_hooks_;
  std::deque<std::function<void(std::uint32_t)>> listeners_;
  Alarm* pause_;
};

}  // namespace trundle::emulation
