#include "app/hosts/firmware/chip/interrupt_flags.h"

#include <map>
#include <span>

namespace trundle::emulation {

void mend_interrupt_flags(Microcontroller& chip) {
  constexpr Address first_flags = 0x35;  // TIFR0, on all four chips
  constexpr Address last_flags = 0x3c;   // EIFR
  avr_t& avr = chip.avr();
  std::map<Address, std::vector<avr_int_vector_t*>> by_flag;
  std::map<Address, std::vector<avr_int_vector_t*>> by_switch;
  for (avr_int_vector_t* each :
       std::span(avr.interrupts.vector).first(avr.interrupts.vector_count)) {
    if (each->raised.reg < first_flags || each->raised.reg > last_flags) continue;
    by_flag[each->raised.reg].push_back(each);
    by_switch[each->enable.reg].push_back(each);
  }
  for (const auto& [address, interrupts] : by_flag) {
    chip.around_write(address, [&chip, all = interrupts](std::uint8_t value, const auto& /*next*/) {
      for (avr_int_vector_t* each : all) {
        if ((chip.ones_written(value) >> each->raised.bit) % 2 == 1)
          avr_clear_interrupt(&chip.avr(), each);
      }
    });
  }
  for (const auto& [address, interrupts] : by_switch) {
    chip.after_write(address, [&avr, all = interrupts] {
      for (avr_int_vector_t* each : all) {
        if (avr_regbit_get(&avr, each->raised) != 0) avr_raise_interrupt(&avr, each);
      }
    });
  }
}

}  // namespace trundle::emulation
