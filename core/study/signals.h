#pragma once

#include <string>
#include <string_view>

#include "core/study/model.h"

namespace trundle {

/// A column of a trace as people see it. All of this follows from the column's name.
struct TraceSignal {
  std::string_view stem;  ///< "pitch_rate", of "pitch_rate_rad_s"
  std::string label;      ///< "pitch rate"
  Unit unit;              ///< for display
};

TraceSignal trace_signal(std::string_view column);

/// The channel with that column's name, whose unit may be left off. Throws InputError, naming the
/// nearest, if there is none.
std::size_t signal_channel(const Model& model, std::string_view name);

}  // namespace trundle
