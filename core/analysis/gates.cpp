#include "core/analysis/gates.h"

#include <fmt/format.h>

#include "core/study/input_error.h"

namespace trundle {

std::vector<std::size_t> heeded_gates(const Study& study, std::span<const Scenario> scenarios,
                                      std::span<const std::size_t> asked) {
  std::vector<std::size_t> gates;
  for (std::size_t gate = 0; gate < study.gates.size(); ++gate) {
    const bool is_asked = std::ranges::count(asked, gate) > 0;
    const bool applies = std::ranges::any_of(scenarios, [&](const Scenario& scenario) {
      return study.limit(gate, scenario).has_value();
    });
    if (is_asked && !applies)
      throw InputError("is switched off, or applies in none of these scenarios",
                       fmt::format("gates.{}", study.model->gates[gate].name()));
    if (applies && (is_asked || asked.empty())) gates.push_back(gate);
  }
  return gates;
}

}  // namespace trundle
