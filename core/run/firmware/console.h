#pragma once

#include "core/run/engine.h"

// For free drive. These do nothing unless a firmware is the simulation's controller.
namespace trundle {

void type_into_firmware(Simulation& simulation, std::string_view text);
void press_firmware_button(Simulation& simulation, const ButtonPress& press);
std::string last_line_printed(const Simulation& simulation);

}  // namespace trundle
