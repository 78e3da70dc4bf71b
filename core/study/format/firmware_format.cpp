#include "core/study/format/firmware_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/run/consent.h"
#include "core/run/firmware/image.h"
#include "core/study/firmware/command_text.h"
#include "core/study/firmware/firmware.h"
#include "core/study/firmware/metrics.h"
#include "core/study/firmware/replaced_keys.h"
#include "core/study/format/wiring_format.h"
#include "core/study/names.h"
#include "core/study/own_code.h"
#include "core/study/signals.h"

namespace trundle {
namespace {

constexpr std::size_t most_variables = 24;
constexpr std::size_t most_messages = 1000;
constexpr std::size_t longest_message = 1000;  // bytes
constexpr Parameter moment{"", "", unit::s, 0, {0, longest_run}, {}, ""};
constexpr Parameter any_value{"", "", unit::none, 0, {-1e12, 1e12}, {}, ""};

const std::string& read_message(const TomlNode& node) {
  if (node.string().size() > longest_message)
    node.fail(fmt::format("is longer than {} bytes", longest_message));
  return node.string();
}

HandScript read_hand_script(const TomlNode& node, const Study& study) {
  constexpr Parameter pose{"", "", unit::deg, 0, {-180 * degree, 180 * degree}, {}, ""};
  constexpr Parameter delay{"", "", unit::s, 0, {0, 120}, {}, ""};
  node.allow_only({"lie", "lie_for", "lift_for", "hold", "release", "wait", "serial", "presses"});
  const bool balances = study.model->balances();
  const bool lies = node["lie"].exists();
  HandScript hand{.lie = node["lie"].value_or(pose, 0),
                  .lie_for = lies ? node["lie_for"].value_or(delay, 3) : 0,
                  .lift_for = lies ? node["lift_for"].value_or(delay, 0.5) : 0,
                  .hold = node["hold"].value_or(pose, balances ? degree : 0),
                  .serial = read_serial(node["serial"]),
                  .presses = read_presses(node["presses"])};
  const TomlNode& release = node["release"];
  hand.waits_for_drive = release.exists() ? lower_case(release.text) == "first-drive" : balances;
  const double lifted = hand.lie_for + hand.lift_for;
  hand.release = hand.waits_for_drive ? lifted + node["wait"].value_or(delay, 10)
                                      : release.value_or(delay, lifted + 1);
  if (hand.release < lifted) release.fail("comes before the robot has been lifted");
  node["presses"].blaming([&] { check_buttons(hand.presses, study); });
  return hand;
}

const std::vector<TomlNode>& variable_table(const TomlNode& node) {
  if (node.members().size() > most_variables)
    node.fail(fmt::format("has more than {} variables", most_variables));
  for (const TomlNode& member : node.members()) {
    if (member.kind == TomlNode::Kind::table && !member.children.empty())
      member.fail(fmt::format(R"(put a name with a dot in quotes, as in "{}.{}")", member.key,
                              member.children[0].key));
  }
  return node.members();
}

/// Gathers what the firmware's variables add to the model, and checks them if it has been loaded.
class VariableReader {
 public:
  VariableReader(Firmware& firmware, const Study& study, const Image* image)
      : firmware_(firmware), study_(study), image_(image) {}

  OwnCode read(const TomlNode& node) {
    for (const TomlNode& member : variable_table(node["types"])) {
      firmware_.types.emplace_back(
          member.key, field_from<VariableType>(member.value(choice("", "", variable_types, ""))));
    }
    for (const TomlNode& member : variable_table(node["set"])) add_parameter(member);
    for (const TomlNode& entry : node["watch"].entries(most_variables)) add_signal(entry);
    for (const TomlNode& member : variable_table(node["follow"])) {
      find(member, member.key);
      member.blaming([&] { return CommandFormula(member.string()); });
      firmware_.followers.push_back({member.key, member.string()});
    }
    return std::move(code_);
  }

 private:
  std::optional<Variable> find(const TomlNode& place, const std::string& name) const {
    if (image_ == nullptr) return std::nullopt;
    return place.blaming([&] { return typed_variable(*image_, firmware_, name); });
  }

  void add_parameter(const TomlNode& member) {
    const auto variable = find(member, member.key);
    Parameter held = any_value;
    if (variable) held.valid = span_of(*variable->type);
    const double value = member.value(held);
    const double initial = variable ? initial_value(*variable) : value;
    // One that the code fills in as it starts has only the study's value to go by.
    const double usual =
        initial != 0 || value == 0
            ? initial
            : std::copysign(std::exp2(std::ceil(std::log2(std::abs(value)))), value);
    const Span slider = slider_around(usual);
    firmware_.set.push_back(member.key);
    code_.parameters.push_back(
        {"firmware.set." + member.key,
         member.key,
         "A variable of the firmware, in its own units",
         initial,
         value,
         held.valid,
         {std::max(slider.low, held.valid.low), std::min(slider.high, held.valid.high)}});
  }

  void add_signal(const TomlNode& entry) {
    const bool is_table = entry.kind == TomlNode::Kind::table;
    if (is_table) entry.allow_only({"name", "beside", "scale"});
    const std::string& name = (is_table ? entry.required("name") : entry).string();
    find(entry, name);
    OwnSignal signal{"firmware_" + lower_case(name), name};
    std::ranges::replace_if(
        signal.column, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    Firmware::Watch watch{name};
    if (is_table) read_scale(entry, signal, watch);
    if (signal.unit.dimension != Dimension::number)
      signal.column += column_suffix(signal.unit.dimension);
    if (std::ranges::count(code_.shown, signal.column, &OwnSignal::column) > 0)
      entry.fail(fmt::format("another variable already has the column {}", signal.column));
    firmware_.watched.push_back(std::move(watch));
    code_.shown.push_back(std::move(signal));
  }

  void read_scale(const TomlNode& entry, OwnSignal& signal, Firmware::Watch& watch) const {
    if (const TomlNode& beside = entry["beside"]; beside.exists()) {
      signal.beside =
          beside.blaming([&] { return signal_channel(*study_.model, beside.string()); });
      signal.unit = trace_signal(study_.model->channels[*signal.beside]).unit;
    }
    if (entry["scale"].kind == TomlNode::Kind::text && !signal.beside)
      entry["scale"].fail("a scale with a unit needs a signal to stand beside");
    Parameter scale = any_value;
    scale.unit = signal.unit;
    watch.scale = entry["scale"].value_or(scale, 1);
  }

  Firmware& firmware_;
  const Study& study_;
  const Image* image_;
  OwnCode code_;
};

void check_wired(const TomlNode& type, const TomlNode& node, const Study& study) {
  const auto& wiring = study.table<Wiring>();
  if (wiring.board == nullptr)
    type.fail(
        "a firmware needs a [firmware] table that says how it is wired; the Firmware page makes "
        "one, and the study hobby-balancer has one to copy");
  const std::size_t key = study.model->robot.index(KeyRole::drive);
  const std::string_view drive = study.model->robot[key].name_of(study.robot[key]);
  for (std::size_t side = 0; side < wiring.motors.size(); ++side) {
    const auto driver = wiring.motors.at(side).driver;
    const bool steps = driver == MotorWiring::Driver::stepper;
    const std::string_view needed = steps ? "stepper" : "voltage";
    if (driver == MotorWiring::Driver::none || drive == needed) continue;
    node[side == 0 ? "left" : "right"].fail(
        fmt::format(R"({} robot.drive = "{}", and this robot has "{}")",
                    steps ? "step and dir need" : "an H-bridge needs", needed, drive));
  }
}

}  // namespace

bool takes_firmware(const Model& model) {
  return std::ranges::count(model.controller[0].choices, "firmware") > 0 && !model.changes_height();
}

std::vector<SerialMessage> read_serial(const TomlNode& list) {
  std::vector<SerialMessage> messages;
  for (const TomlNode& entry : list.entries(most_messages)) {
    entry.allow_only({"at", "send"});
    messages.push_back({entry["at"].value_or(moment, 0), read_message(entry.required("send"))});
  }
  return messages;
}

std::vector<ButtonPress> read_presses(const TomlNode& list) {
  std::vector<ButtonPress> presses;
  for (const TomlNode& entry : list.entries(most_messages)) {
    entry.allow_only({"at", "duration", "button"});
    presses.push_back({entry["at"].value_or(moment, 0), entry["duration"].value_or(moment, 0.2),
                       entry.required("button").string()});
  }
  return presses;
}

void check_buttons(std::span<const ButtonPress> presses, const Study& study) {
  std::vector<std::string_view> known;
  for (const ButtonWiring& button : study.table<Wiring>().buttons) known.emplace_back(button.name);
  for (const ButtonPress& press : presses) {
    if (std::ranges::count(known, press.button) == 0)
      throw InputError(unknown_name("button", press.button, known), "presses");
  }
}

void read_firmware(const TomlNode& root, Study& study) {
  const TomlNode& node = root["firmware"];
  const TomlNode& type = root["controller"]["type"];
  const bool is_controller = lower_case(type.text) == "firmware";
  if (!takes_firmware(*study.model) && (node.exists() || is_controller))
    (is_controller ? type : node).fail("a firmware can only drive a robot with two motors");
  node.allow_only({"file", "board", "clock", "serial", "imu", "left", "right", "battery", "buttons",
                   "stubs", "period", "start", "command", "follow", "set", "types", "watch", "lto",
                   "libraries"});
  const Wiring& wiring = study.tables.put(read_wiring(node, study));
  Firmware firmware;
  firmware.file = node["file"].string();
  firmware.uses_lto = node["lto"].value_or(on_off("", "", false, ""), 0) != 0;
  for (const TomlNode& entry : node["libraries"].entries(most_variables))
    firmware.libraries.push_back(entry.string());
  const auto rate = study.model->robot.find(KeyRole::control_rate);
  firmware.period = node["period"].value_or({"", "", unit::ms, 0, {1e-4, 10}, {}, ""},
                                            rate ? 1 / study.robot[*rate] : 0);
  firmware.start = read_hand_script(node["start"], study);
  firmware.command = read_message(node["command"]);
  node["command"].blaming([&] { return CommandText(firmware.command); });

  const TrustedCode* code = is_controller ? trusted_code(study.source, firmware.file) : nullptr;
  const Image* image = code == nullptr ? nullptr : code->learnt.find<Image>();
  OwnCode own = VariableReader(firmware, study, image).read(node);
  study.tables.put(std::move(firmware));
  if (!is_controller) return;

  check_wired(type, node, study);
  Model model = with_own_code(*study.model, "firmware", std::move(own));
  model.capabilities.put(reach_under_firmware(model, wiring));
  add_firmware_metrics(model);
  study.model = &study.tables.put(std::move(model));
}

}  // namespace trundle
