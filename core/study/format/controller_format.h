#pragma once

#include <string>

#include "core/study/format/study_editor.h"
#include "core/study/format/toml_tree.h"

namespace trundle {

/// Where the file keeps a key of the controller's schema.
KeyPath in_controller(std::string_view key);

/// The values of `[controller]`. A list of `poles` stands for the numbered keys, and any of those
/// that is given too goes over it.
Values read_controller_values(const TomlNode& node, const Schema& schema);

/// A study's text without the numbered keys of its poles, so that a new list holds.
std::string without_numbered_poles(std::string text);

/// Writes one controller key into the editor, whose text is `text`. A pole goes into any list of
/// them, and a new form of PID brings the present gains along.
void write_controller_key(StudyEditor& editor, const std::string& text, Setting setting);

}  // namespace trundle
