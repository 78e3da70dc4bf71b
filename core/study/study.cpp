#include "core/study/study.h"

#include <algorithm>

#include "core/math/seed.h"
#include "core/study/capabilities.h"
#include "core/study/controller_type.h"
#include "core/study/input_error.h"
#include "core/study/looks.h"
#include "core/study/names.h"

namespace trundle {

const Range* Study::range_of(std::size_t parameter) const {
  const auto found = std::ranges::find(ranges, parameter, &Range::index);
  return found == ranges.end() ? nullptr : &*found;
}

const Scenario* Study::find_scenario(std::string_view name) const {
  for (const auto* list : {&scenarios, &challenges}) {
    const auto found = std::ranges::find(*list, name, &Scenario::name);
    if (found != list->end()) return &*found;
  }
  return nullptr;
}

const Scenario& Study::scenario(std::string_view name) const {
  if (const Scenario* found = find_scenario(name)) return *found;
  std::vector<std::string_view> known;
  for (const auto* list : {&scenarios, &challenges}) {
    for (const Scenario& each : *list) known.emplace_back(each.name);
  }
  throw InputError(unknown_name("scenario", name, known));
}

GateLimit Study::limit(std::size_t gate, const Scenario& where) const {
  const Gate& spec = model->gates[gate];
  const bool applies = spec.applies == nullptr || spec.applies(where);
  const auto own = std::ranges::find(where.gates, gate, &GateOverride::gate);
  const bool is_own = own != where.gates.end();
  if (!applies) return is_own && spec.is_always_measured ? own->limit : std::nullopt;
  const GateLimit given = is_own ? own->limit : gates[gate];
  if (given && !is_ever(spec.needs, where)) return std::nullopt;
  // With every gate off, a robot must still cover its route.
  const bool must_hold = where.route && spec.metric == model->get<FollowsRoutes>().arrival_metric;
  return must_hold ? given.value_or(spec.limit.valid.high) : given;
}

bool Study::is_ever(const Condition& condition, const Scenario& where) const {
  if (condition.setting.empty()) return true;
  const std::size_t key = model->robot.index(condition.setting);
  return std::ranges::any_of(where.values_of(key, robot[key]), [&](double value) {
    return std::ranges::count(condition.choices, model->robot[key].name_of(value)) > 0;
  });
}

bool Study::is_ever(const Condition& condition) const {
  const auto holds = [&](const Scenario& each) { return is_ever(condition, each); };
  return std::ranges::any_of(scenarios, holds) || std::ranges::any_of(challenges, holds);
}

std::vector<std::size_t> charts_in_use(const Study& study) {
  std::vector<std::size_t> used;
  const std::vector<Chart>& charts = study.model->looks->charts;
  for (std::size_t i = 0; i < charts.size(); ++i) {
    if (charts[i].needs.setting.empty() || study.is_ever(charts[i].needs)) used.push_back(i);
  }
  return used;
}

std::string_view Study::controller_type() const {
  return model->controller[0].name_of(controller[0]);
}

bool Study::runs_own_code() const {
  return controller_type() == "plugin" || controller_type() == "firmware";
}

bool Study::uses(const Parameter& parameter) const {
  return parameter.is_computed || type_takes(controller_type(), parameter);
}

Values Study::robot_at(std::span<const double> fractions) const {
  Values values = robot;
  for (std::size_t i = 0; i < ranges.size(); ++i)
    values[ranges[i].index] = ranges[i].at(fractions[i]);
  return values;
}

Configuration Study::build(const StoredConfiguration& stored) const {
  const std::uint64_t own_seed = derive_seed(seed, stored.name);
  std::vector<double> fractions(ranges.size());
  std::ranges::transform(ranges, fractions.begin(), [&](const Range& range) {
    return fraction_from(derive_seed(own_seed, model->robot[range.index].key));
  });
  copula.tie(fractions);
  Values values = stored.is_draw ? robot_at(fractions) : robot;
  for (const auto [index, fraction] : stored.fractions) {
    if (const Range* range = range_of(index)) values[index] = range->at(fraction);
  }
  return {stored.name, with_settings(std::move(values), stored.values)};
}

std::vector<Configuration> Study::built_configurations() const {
  std::vector<Configuration> all{nominal()};
  for (const StoredConfiguration& stored : configurations) all.push_back(build(stored));
  return all;
}

Configuration Study::configuration(std::string_view name) const {
  if (name == "nominal") return nominal();
  std::vector<std::string_view> known{"nominal"};
  for (const StoredConfiguration& stored : configurations) {
    if (stored.name == name) return build(stored);
    known.emplace_back(stored.name);
  }
  throw InputError(unknown_name("configuration", name, known));
}

}  // namespace trundle
