#include "core/study/format/study_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/control/pid_forms.h"
#include "core/files/built_in_studies.h"
#include "core/robots/models.h"
#include "core/run/loop_margins.h"
#include "core/study/format/analysis_tables.h"
#include "core/study/format/controller_format.h"
#include "core/study/format/firmware_format.h"
#include "core/study/format/lessons.h"
#include "core/study/format/metric_format.h"
#include "core/study/format/plugin_format.h"
#include "core/study/format/range_format.h"
#include "core/study/format/scenario_format.h"
#include "core/study/guesses.h"
#include "core/study/hardware.h"
#include "core/study/names.h"
#include "core/study/own_code.h"
#include "core/study/rough_floor.h"
#include "core/study/side_runs.h"
#include "core/study/written_number.h"

namespace trundle {
namespace {

constexpr std::size_t most_scenarios = 1000;
constexpr int default_draws = 16;
constexpr Parameter fraction{"draw", "", unit::none, 0, {0, 1}, {}, ""};
constexpr Parameter seed{"seed", "", unit::none, 1, {0, largest_seed}, {}, ""};

void read_header(const TomlNode& root, Study& study) {
  if (const TomlNode& format = root["format"]; format.exists() && format.number != study_format) {
    format.fail(format.number > study_format
                    ? fmt::format("format {:g} needs a newer Trundle; this one reads format {}",
                                  format.number, study_format)
                    : fmt::format("must be {}, with no quotes", study_format));
  }
  std::vector<std::string_view> keys{
      "format",      "model",       "description",  "seed",      "opening_scenario", "robot",
      "uncertainty", "controller",  "gates",        "scenarios", "configurations",   "challenges",
      "step_check",  "mitigations", "correlations", "lesson",    "hardware",         "guessed",
      "metrics",     "firmware",    "plugin"};
  for (const AnalysisTable& table : analysis_tables()) keys.push_back(table.key);
  root.allow_only(std::move(keys));
  const TomlNode& model = root.required("model");
  study.model = model.blaming([&] { return &model_named(lower_case(model.string())); });
  study.description = root["description"].string();
  const double value = root["seed"].value_or(seed, seed.nominal);
  if (value != std::floor(value)) root["seed"].fail("must be a whole number");
  study.seed = static_cast<std::uint64_t>(value);
}

void read_ranges(const TomlNode& node, Study& study) {
  for (const TomlNode& member : node.members()) {
    const Range range = read_range(member, study.model->robot, study.robot);
    for (const double end : {range.span.low, range.span.high}) {
      Values robot = study.robot;
      robot[range.index] = end;
      member.blaming([&] { study.model->check_robot(robot); });
    }
    study.ranges.push_back(range);
  }
}

void read_correlations(const TomlNode& node, Study& study) {
  constexpr Parameter strength{"strength", "", unit::none, 0, {-0.999, 0.999}, {}, ""};
  std::vector<Correlation> correlations;
  std::set<std::pair<std::size_t, std::size_t>> pairs;
  for (const TomlNode& entry : node.entries(most_entries)) {
    entry.allow_only({"between", "strength"});
    const auto& keys = entry.required("between").entries(2);
    if (keys.size() != 2 || keys[0].string() == keys[1].string())
      entry["between"].fail("names two different parameters");
    const auto range_named = [&](const TomlNode& key) {
      const Range* range =
          study.range_of(key.blaming([&] { return study.model->robot.index(key.string()); }));
      if (!range) key.fail(fmt::format("{} has no range", key.string()));
      return static_cast<std::size_t>(range - study.ranges.data());
    };
    const Correlation& own = correlations.emplace_back(Correlation{
        range_named(keys[0]), range_named(keys[1]), entry.required("strength").value(strength)});
    if (!pairs.insert(std::minmax(own.first, own.second)).second)
      entry.fail("this pair is given twice");
  }
  study.copula = node.blaming([&] { return Copula(study.ranges.size(), correlations); });
}

std::vector<std::array<double, 2>> read_footprint(const TomlNode& node) {
  constexpr std::size_t most_corners = 64;
  constexpr Parameter coordinate{"", "", unit::m, 0, {-20, 20}, {}, ""};
  std::vector<std::array<double, 2>> corners;
  for (const TomlNode& entry : node.entries(most_corners)) {
    if (entry.kind != TomlNode::Kind::array || entry.children.size() != 2)
      entry.fail("a corner is [x, y]");
    corners.push_back({entry.children[0].value(coordinate), entry.children[1].value(coordinate)});
  }
  double twice_area = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto& next = corners[(i + 1) % corners.size()];
    twice_area += corners[i][0] * next[1] - corners[i][1] * next[0];
  }
  if (node.exists() && std::abs(twice_area) < 1e-8)
    node.fail("needs three corners or more, in order round the robot");
  return corners;
}

Hardware read_hardware(const TomlNode& node) {
  constexpr std::size_t most_joints = 16;
  constexpr Parameter length{"", "", unit::m, 0, {0.001, 10}, {}, ""};
  node.allow_only({"wheel_joints", "steering_joints", "drawn_track", "drawn_wheel_radius",
                   "left_wheel_radius", "right_wheel_radius", "plugin", "footprint"});
  const auto names = [&](std::string_view key) {
    const auto& entries = node[key].entries(most_joints);
    std::vector<std::string> all(entries.size());
    std::ranges::transform(entries, all.begin(), &TomlNode::string);
    return all;
  };
  const auto size = [&](std::string_view key) {
    return node[key].exists() ? std::optional(node[key].value(length)) : std::nullopt;
  };
  return {names("wheel_joints"),      names("steering_joints"),         size("drawn_track"),
          size("drawn_wheel_radius"), size("left_wheel_radius"),        size("right_wheel_radius"),
          node["plugin"].string(),    read_footprint(node["footprint"])};
}

void read_controller(const TomlNode& node, Study& study) {
  const Model& model = *study.model;
  Values given = read_controller_values(node, model.controller);
  if (const auto* code = model.capabilities.find<OwnCode>()) {
    std::ranges::transform(code->parameters, given.data() + code->first_parameter,
                           &OwnParameter::value);
  }
  study.controller = node.blaming([&] { return model.design_controller(study.robot, given); });
  for (std::size_t i = 0; i < given.size(); ++i) {
    const Parameter& parameter = model.controller[i];
    const bool is_overruled = std::abs(given[i] - study.controller[i]) > 1e-6 * std::abs(given[i]);
    const bool is_unread = parameter.is_computed && given[i] == study.controller[i] &&
                           given[i] != parameter.nominal &&
                           parameter.controller_type != study.controller_type();
    if (!(is_overruled || is_unread) || !node[parameter.key].exists()) continue;
    const bool is_by_form = is_set_by_pid_form(study, i);
    study.warnings.push_back(fmt::format(R"(controller.{} has no effect unless {} = "{}")",
                                         parameter.key, is_by_form ? "pid_form" : "type",
                                         is_by_form ? "parallel" : parameter.controller_type));
  }
}

void claim_name(const TomlNode& entry, const std::string& name, std::set<std::string>& taken) {
  if (!taken.insert(name).second) entry.fail(fmt::format("the name \"{}\" is already taken", name));
}

void check_roughness(const Scenario& scenario, const Study& study) {
  for (const Feature& feature : scenario.features) {
    if (feature.shape != Feature::Shape::rough) continue;
    const std::size_t key = study.model->robot.index(KeyRole::wheel_radius);
    const double least = least_spacing(feature, scenario.values_of(key, study.robot[key]).front());
    if (feature.spacing >= least) continue;
    throw InputError(
        fmt::format("these wheels would bridge the hollows of a rough floor {} high; "
                    "lower it, or make its spacing more than {}",
                    format_quantity(feature.height, unit::mm), format_quantity(least, unit::mm, 3)),
        "features");
  }
}

/// The robot as the scenario leaves it, at its start and after each event, must be a valid one.
void check_scenario(const Scenario& scenario, const Study& study) {
  if (!study.model->has_floor()) {
    if (!scenario.features.empty()) throw InputError("this model has no floor", "features");
    if (scenario.slope.grade != 0 || scenario.slope.cross_slope != 0)
      throw InputError("this model has no floor", "slope");
  }
  Values robot = with_settings(study.robot, scenario.robot);
  study.model->check_robot(robot);
  check_roughness(scenario, study);
  check_buttons(scenario.presses, study);
  for (const Event& event : scenario.events) {
    robot = with_settings(robot, event.settings);
    study.model->check_robot(robot);
  }
}

std::vector<Scenario> read_scenarios(const TomlNode& node, const Study& study,
                                     std::set<std::string>& taken) {
  std::vector<Scenario> scenarios;
  for (const TomlNode& entry : node.entries(most_scenarios)) {
    Scenario& scenario = scenarios.emplace_back(read_scenario(entry, *study.model));
    scenario.is_challenge = node.key == "challenges";
    claim_name(entry, scenario.name, taken);
    entry.blaming([&] { check_scenario(scenario, study); });
  }
  return scenarios;
}

std::string read_scenario_name(const TomlNode& node, const Study& study) {
  return node.blaming([&] { return study.scenario(node.string()).name; });
}

void read_all_scenarios(const TomlNode& root, Study& study) {
  TomlNode defaults;
  if (!root["scenarios"].exists()) {
    const auto studies = built_in_studies();
    defaults = parse_toml(
        std::string(std::ranges::find(studies, study.model->name, &BuiltInStudy::name)->text));
  }
  const TomlNode& owner = defaults.exists() ? defaults : root;
  std::set<std::string> taken;
  study.scenarios = read_scenarios(owner["scenarios"], study, taken);
  if (study.scenarios.empty()) root["scenarios"].fail("a study needs at least one scenario");
  study.challenges = read_scenarios(root["challenges"], study, taken);
  const TomlNode& opening = (root["opening_scenario"].exists() ? root : owner)["opening_scenario"];
  study.opening_scenario =
      opening.exists() ? read_scenario_name(opening, study) : study.scenarios.front().name;
}

/// Settings are shared by all robots, so one robot cannot have its own.
std::vector<Setting> read_robot_values(const TomlNode& node, const Schema& robot,
                                       std::vector<std::string_view> other_keys) {
  auto settings = node.settings(robot, std::move(other_keys));
  for (const Setting& setting : settings) {
    if (robot[setting.index].varies != Varies::never) continue;
    node[robot[setting.index].key].fail("is a setting of the whole study; put it under [robot]");
  }
  return settings;
}

StoredConfiguration read_configuration(const TomlNode& entry, const Schema& robot) {
  StoredConfiguration stored;
  stored.values = read_robot_values(entry, robot, {"name", "draw"});
  stored.name = read_name(entry);
  const TomlNode& draw = entry["draw"];
  if (draw.kind == TomlNode::Kind::boolean) {
    stored.is_draw = draw.number != 0;
    return stored;
  }
  stored.is_draw = draw.exists();
  draw.allow_only({}, robot);
  for (const TomlNode& member : draw.children) {
    stored.fractions.push_back({robot.index(member.key), member.value(fraction)});
  }
  return stored;
}

void read_configurations(const TomlNode& node, Study& study) {
  std::set<std::string> taken{"nominal"};
  for (const TomlNode& entry : node.entries(most_entries)) {
    const auto stored = read_configuration(entry, study.model->robot);
    if (stored.name == "nominal" && entry.children.size() == 1) continue;  // always there
    claim_name(entry, stored.name, taken);
    entry.blaming([&] { study.model->check_robot(study.build(stored).robot); });
    study.configurations.push_back(stored);
  }
  if (node.exists() || study.ranges.empty()) return;
  // Ranges that no robot was drawn from would make a verdict look better than it is.
  for (int i = 1; i <= default_draws; ++i) {
    study.configurations.push_back({fmt::format("draw-{}", i), true, {}, {}});
  }
}

std::vector<std::string> read_scenario_names(const TomlNode& node, const Study& study) {
  std::vector<std::string> names;
  for (const TomlNode& entry : node.entries(most_scenarios)) {
    names.push_back(read_scenario_name(entry, study));
  }
  return names;
}

StepCheck read_step_check(const TomlNode& node, const Study& study) {
  StepCheck check;
  if (!node.exists()) return check;
  constexpr Parameter refinement{"refinement", "", unit::none, 2, {2, 16}, {}, ""};
  node.allow_only({"refinement", "scenarios", "tolerances"});
  check.refinement = std::round(node["refinement"].value_or(refinement, 2));
  check.scenarios = read_scenario_names(node.required("scenarios"), study);
  for (const TomlNode& member : node["tolerances"].members()) {
    const std::size_t metric =
        member.blaming([&] { return study.model->metric_index(member.key); });
    const Parameter tolerance{"", "", study.model->metrics[metric].unit, 0, {0, 1e6}, {}, ""};
    check.tolerances.push_back({metric, member.value(tolerance)});
  }
  return check;
}

Mitigations read_mitigations(const TomlNode& node, const Study& study) {
  Mitigations mitigations;
  std::set<std::string> taken;
  for (const TomlNode& entry : node.entries(most_entries)) {
    entry.allow_only({"name", "configuration", "robot", "scenarios"});
    const TomlNode& basis = entry.required("configuration");
    const Configuration robot = basis.blaming([&] { return study.configuration(basis.string()); });
    const Mitigation mitigation{read_name(entry), robot.name,
                                read_robot_values(entry["robot"], study.model->robot, {}),
                                read_scenario_names(entry.required("scenarios"), study)};
    claim_name(entry, mitigation.name, taken);
    entry.blaming([&] { study.model->check_robot(with_settings(robot.robot, mitigation.robot)); });
    mitigations.push_back(mitigation);
  }
  return mitigations;
}

/// A value such as "9,000 kg" is nine, as it always was, so that saved studies open.
void warn_of_doubtful_commas(const TomlNode& node, std::vector<std::string>& warnings) {
  if (node.key == "name" || node.key == "description" || node.key == "lesson" ||
      node.key == "formula" || node.key == "firmware" || node.key == "serial")
    return;
  for (const TomlNode& child : node.children) warn_of_doubtful_commas(child, warnings);
  const std::size_t digit = node.text.find_first_of("0123456789");
  if (digit == std::string::npos) return;
  if (const std::string doubt = doubt_about_comma(node.text.substr(digit)); !doubt.empty())
    warnings.push_back(fmt::format("{} is read with a decimal comma, but {}", node.path, doubt));
}

/// A gate on a part that has a switch of its own turns that on, unless the file says otherwise.
void switch_on_for(const TomlNode& robot, std::span<const GateOverride> given, Study& study) {
  for (const auto& [gate, limit] : given) {
    const std::string_view setting = study.model->gates[gate].needs.setting;
    if (!limit || setting.empty() || robot[setting].exists()) continue;
    const std::size_t key = study.model->robot.index(setting);
    if (study.model->robot[key].is_switch) study.robot[key] = 1;
  }
}

void settle_gates(const TomlNode& robot, std::span<const GateOverride> given, Study& study) {
  switch_on_for(robot, given, study);
  for (const auto* list : {&study.scenarios, &study.challenges}) {
    for (const Scenario& scenario : *list) switch_on_for(robot, scenario.gates, study);
  }
  for (const Gate& gate : study.model->gates) {
    const bool is_on = gate.unless_given == Gate::Default::on && study.is_ever(gate.needs);
    study.gates.push_back(is_on ? GateLimit(gate.limit.nominal) : std::nullopt);
  }
  for (const auto& [gate, limit] : given) study.gates[gate] = limit;
}

void read_all(const TomlNode& root, Study& study) {
  read_header(root, study);
  study.robot = root["robot"].values(study.model->robot);
  root["robot"].blaming([&] { study.model->check_robot(study.robot); });
  // Each of these may give the study a model of its own.
  read_firmware(root, study);
  read_plugin(root, study);
  std::vector<GateOverride> given_gates = read_own_metrics(root["metrics"], study);
  study.tables.put(KnownMargins{});
  const Model& model = *study.model;
  study.tables.put(Guesses{root["guessed"].settings(model.robot)});
  read_ranges(root["uncertainty"], study);
  read_correlations(root["correlations"], study);
  study.tables.put(read_hardware(root["hardware"]));
  read_controller(root["controller"], study);
  std::ranges::copy(read_gates(root["gates"], model), std::back_inserter(given_gates));
  read_all_scenarios(root, study);
  settle_gates(root["robot"], given_gates, study);
  read_configurations(root["configurations"], study);
  study.tables.put(read_step_check(root["step_check"], study));
  study.tables.put(read_mitigations(root["mitigations"], study));
  for (const AnalysisTable& table : analysis_tables()) table.read(root[table.key], study);
  if (root["lesson"].exists()) study.tables.put(read_lesson(root["lesson"], model));
  warn_of_doubtful_commas(root, study.warnings);
  for (std::string& warning : find_warnings(study, given_gates))
    study.warnings.push_back(std::move(warning));
}

}  // namespace

Study read_study(StudySource source) {
  Study study;
  study.source = std::move(source);
  try {
    read_all(parse_toml(study.source.text), study);
  } catch (const InputError& error) {
    throw error.within(study.source.name);
  }
  return study;
}

}  // namespace trundle
