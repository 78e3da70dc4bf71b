#include "core/run/firmware/console.h"

#include "core/run/firmware/firmware_controller.h"

namespace trundle {

void type_into_firmware(Simulation& simulation, std::string_view text) {
  if (FirmwareController* firmware = firmware_in(simulation)) firmware->type(text);
}

void press_firmware_button(Simulation& simulation, const ButtonPress& press) {
  if (FirmwareController* firmware = firmware_in(simulation)) firmware->press(press);
}

std::string last_line_printed(const Simulation& simulation) {
  const FirmwareController* firmware = firmware_in(simulation);
  return firmware == nullptr ? "" : std::string(firmware->log().last_printed());
}

}  // namespace trundle
