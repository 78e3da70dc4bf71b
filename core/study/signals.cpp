#include "core/study/signals.h"

#include <algorithm>
#include <array>

#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {

TraceSignal trace_signal(std::string_view column) {
  using namespace unit;
  constexpr std::array shown_units{none,   m,   kg,   s,      deg, m_s,   rad_s, m_s2,   rad_s2,
                                   newton, n_m, volt, ampere, hz,  joule, watt,  celsius};
  TraceSignal signal{column, {}, none};
  for (const Unit& each : shown_units) {
    const std::string_view suffix = column_suffix(each.dimension);
    // The longest wins, since "_n_m" also ends in "_m".
    if (column.ends_with(suffix) && column.size() - suffix.size() < signal.stem.size())
      signal = {column.substr(0, column.size() - suffix.size()), {}, each};
  }
  signal.label = signal.stem;
  std::ranges::replace(signal.label, '_', ' ');
  return signal;
}

std::size_t signal_channel(const Model& model, std::string_view name) {
  const auto& columns = model.channels;
  auto found = std::ranges::find(columns, name);
  if (found == columns.end()) {
    found = std::ranges::find(columns, name,
                              [](std::string_view column) { return trace_signal(column).stem; });
  }
  if (found == columns.end()) throw InputError(unknown_name("signal", name, columns));
  return static_cast<std::size_t>(found - columns.begin());
}

}  // namespace trundle
