#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/study/scenario.h"

namespace trundle {

/// How a variable lies in an AVR's memory, where a `double` is a `float` and an `int` has 16 bits.
enum class VariableType { float32, int8, uint8, int16, uint16, int32, uint32 };
inline constexpr std::array<std::string_view, 7> variable_types{"float",  "int8",  "uint8", "int16",
                                                                "uint16", "int32", "uint32"};

constexpr std::size_t size_of(VariableType type) {
  constexpr std::array<std::size_t, 7> sizes{4, 1, 1, 2, 2, 4, 4};
  return sizes.at(static_cast<std::size_t>(type));
}

/// What a hand does from power-on until it lets go, when a scenario's clock starts.
struct HandScript {
  double lie = 0;       ///< rad; the pitch at which the robot is switched on
  double lie_for = 0;   ///< s
  double lift_for = 0;  ///< s
  double hold = 0;      ///< rad
  double release = 0;   ///< s after power-on; at the latest, if it waits for the motors
  bool waits_for_drive = false;
  std::vector<SerialMessage> serial;
  std::vector<ButtonPress> presses;
};

/// A study's [firmware] table, apart from its Wiring.
struct Firmware {
  struct Watch {
    std::string variable;
    double scale = 1;  ///< SI for each of its own units
  };
  struct Follower {
    std::string variable;
    std::string formula;
  };

  std::string file;  ///< Naming it here loads nothing.
  bool uses_lto = false;
  std::vector<std::string> libraries;
  double period = 0;  ///< s, that its loop is meant to take
  HandScript start;
  std::string command;  ///< what is sent to tell it the scenario's command
  std::vector<Follower> followers;
  std::vector<std::string> set;  ///< in the order of OwnCode::parameters
  std::vector<Watch> watched;    ///< in that of OwnCode::shown
  std::vector<std::pair<std::string, VariableType>> types;
};

}  // namespace trundle
