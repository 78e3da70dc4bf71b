#include "library.h"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <utility>

namespace trundle {
namespace {

template <class Function>
Function* find(void* library, const char* name) {
  return reinterpret_cast<Function*>(dlsym(library, name));
}

/// With the tab that comes before it.
std::string field(const char* words) {
  std::string text = words == nullptr ? "" : words;
  std::ranges::replace_if(
      text, [](char letter) { return letter == '\t' || letter == '\n'; }, ' ');
  return '\t' + text;
}

std::string field(double number) {
  std::array<char, 32> digits{};
  std::to_chars(digits.data(), &digits.back(), number);
  return field(digits.data());
}

}  // namespace

Library::Library(const char* file) {
  void* code = dlopen(file, RTLD_NOW);
  if (code == nullptr) {
    fault_ = std::string("cannot be loaded: ") + dlerror();
    return;
  }
  auto* version = find<decltype(trundle_controller_version)>(code, "trundle_controller_version");
  auto* declare = find<decltype(trundle_controller_declare)>(code, "trundle_controller_declare");
  reset_ = find<decltype(trundle_controller_reset)>(code, "trundle_controller_reset");
  update_ = find<decltype(trundle_controller_update)>(code, "trundle_controller_update");
  // Source of version 1 returns the number of whichever header it is built with, so it is the
  // functions that tell the versions apart.
  if (declare == nullptr)
    step_ = find<decltype(trundle_controller_step)>(code, "trundle_controller_step");

  if (version == nullptr) {
    fault_ = "lacks trundle_controller_version";
  } else if (version() < 1 || version() > TRUNDLE_CONTROLLER_VERSION) {
    fault_ = "is for version " + std::to_string(version()) +
             " of the interface, and this Trundle has version " +
             std::to_string(TRUNDLE_CONTROLLER_VERSION);
  } else if (declare != nullptr && update_ != nullptr) {
    let_declare(declare);
  } else if (step_ != nullptr && reset_ != nullptr) {
    declare_fixed();
    std::exchange(reset_, nullptr)();
  } else {
    fault_ =
        "lacks one of trundle_controller_declare and trundle_controller_update (or, in version 1, "
        "of trundle_controller_reset and trundle_controller_step)";
  }
  is_declaring_ = false;
}

void Library::let_declare(decltype(trundle_controller_declare)* declare) {
  static Library* self = nullptr;  // the port's functions have no other way to it
  self = this;
  static const trundle_port port{
      [](const char* name, double* variable) { self->tie(self->inputs_, "input", name, variable); },
      [](const char* name, double* variable) {
        self->tie(self->outputs_, "output", name, variable);
      },
      [](const char* name, double* variable, double low, double high, const char* help) {
        self->tie(
            self->parameters_, "parameter", name, variable,
            field(variable == nullptr ? 0 : *variable) + field(low) + field(high) + field(help));
      },
      [](const char* name, double* variable) { self->tie(self->logs_, "log", name, variable); }};
  declare(&port);
}

void Library::declare_fixed() {
  declarations_ = "fixed\n";
  for (const auto& [name, variable] : {std::pair{"time", &input_.time},
                                       {"period", &input_.period},
                                       {"command_speed", &input_.command_speed},
                                       {"command_turn_rate", &input_.command_turn_rate},
                                       {"speed", &input_.speed},
                                       {"yaw_rate", &input_.yaw_rate},
                                       {"limit", &input_.limit},
                                       {"was_clipped", &input_.was_clipped},
                                       {"distance", &input_.distance},
                                       {"heading", &input_.heading},
                                       {"pitch", &input_.pitch},
                                       {"pitch_rate", &input_.pitch_rate},
                                       {"accelerometer_pitch", &input_.accelerometer_pitch},
                                       {"trim", &input_.trim}})
    tie(inputs_, "input", name, variable);
  tie(outputs_, "output", "left", &output_.left);
  tie(outputs_, "output", "right", &output_.right);
}

void Library::tie(std::vector<double*>& list, const char* kind, const char* name, double* variable,
                  const std::string& more) {
  if (!is_declaring_) return;
  if (variable == nullptr)
    fault_ = std::string("gives no variable for the ") + kind + " \"" + field(name).substr(1) + '"';
  declarations_ += kind + field(name) + more + '\n';
  list.push_back(variable);
}

void Library::update(std::span<const double> given, std::span<double> answer) {
  auto next_given = given.begin();
  for (const auto* list : {&parameters_, &inputs_}) {
    for (double* variable : *list) *variable = *next_given++;
  }
  if (reset_ != nullptr) std::exchange(reset_, nullptr)();
  if (step_ == nullptr) {
    update_();
  } else {
    output_.left = output_.right = std::numeric_limits<double>::quiet_NaN();
    step_(&input_, &output_);
  }
  auto next_answer = answer.begin();
  for (const auto* list : {&outputs_, &logs_}) {
    for (const double* variable : *list) *next_answer++ = *variable;
  }
}

}  // namespace trundle
