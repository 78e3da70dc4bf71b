#include "core/study/own_code.h"

#include <algorithm>

#include "core/study/capabilities.h"
#include "core/study/looks.h"

namespace trundle {

Model with_own_code(Model model, std::string_view type, OwnCode code) {
  code.first_parameter = model.controller.size();
  code.first_channel = model.channels.size();
  // The keys, columns and charts view the words that the capability now keeps.
  const OwnCode& kept = model.capabilities.put(std::move(code));

  Tunable tunable;
  for (const OwnParameter& own : kept.parameters) {
    model.controller.parameters.push_back({.key = own.key,
                                           .label = own.label,
                                           .unit = unit::none,
                                           .nominal = own.initial,
                                           .valid = own.valid,
                                           .slider = own.slider,
                                           .help = own.help,
                                           .group = "Your code's numbers",
                                           .controller_type = type});
    tunable.gains.emplace_back(own.key);
  }
  model.capabilities.put(std::move(tunable));
  model.design_controller = [design = model.design_controller, first = kept.first_parameter](
                                const Values& nominal, Values controller) {
    const auto built_in = std::span(controller).first(first);
    std::ranges::copy(design(nominal, {built_in.begin(), built_in.end()}), controller.begin());
    return controller;
  };

  Looks looks = *model.looks;
  for (const OwnSignal& own : kept.shown) {
    Chart& chart =
        looks.charts.emplace_back(Chart{own.label, own.unit, {{model.channels.size(), "in code"}}});
    if (own.beside) chart.lines.push_back({*own.beside, "true"});
    model.channels.emplace_back(own.column);
  }
  model.looks = std::make_shared<const Looks>(std::move(looks));
  return model;
}

Span slider_around(double value) {
  if (value == 0) return {-1, 1};
  return {std::min(0.0, 3 * value), std::max(0.0, 3 * value)};
}

}  // namespace trundle
