#pragma once

#include "core/study/format/toml_tree.h"
#include "core/study/study.h"

namespace trundle {

/// Reads [firmware] into the study's tables, once its robot has been read. If that is its
/// controller, the study gets a model with the firmware's keys, columns, metrics and gates.
void read_firmware(const TomlNode& root, Study& study);

std::vector<SerialMessage> read_serial(const TomlNode& list);
std::vector<ButtonPress> read_presses(const TomlNode& list);
/// Throws InputError if one of them is not in the study's wiring.
void check_buttons(std::span<const ButtonPress> presses, const Study& study);

/// Whether a firmware can be wired to it: it has a left and a right motor, and no others.
bool takes_firmware(const Model& model);

}  // namespace trundle
