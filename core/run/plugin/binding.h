#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/run/outside.h"
#include "core/run/plugin/declarations.h"

namespace trundle {

/// Where on one robot each name that a plug-in declares leads.
struct PluginBinding {
  struct Source {
    enum class From { constant, port, raw };

    From from = From::constant;
    std::size_t index = 0;  ///< among a request's signals, or the readings of RawSensors
    double constant = 0;
  };

  std::vector<Source> inputs;                        ///< by declared input
  std::vector<std::size_t> efforts;                  ///< by driven joint, its output
  std::vector<std::optional<std::size_t>> steering;  ///< by wheel, its output if it has one

  bool reads_raw() const;
};

/// Throws InputError, listing what the robot has, if it lacks a name or a joint gets no effort.
PluginBinding bind_plugin(const PluginDeclarations& declared, const OutsideStart& start);

}  // namespace trundle
