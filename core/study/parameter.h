#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/study/key_role.h"
#include "core/study/units.h"

namespace trundle {

struct Span {
  double low = 0;
  double high = 0;
  bool contains(double value) const { return value >= low && value <= high; }
};

enum class Varies {
  never,           ///< a setting, shared by all of a study's robots
  between_robots,  ///< may have a range
  during_run,      ///< may have a range, and events may change it
};

/// The one declaration of a number. Files, `--set`, editors and the reference page all follow it.
struct Parameter {
  std::string_view key;  ///< in its table; or, with dots, its whole path in the file
  std::string_view label;
  Unit unit;           ///< for display; values are always SI
  double nominal = 0;  ///< the default
  Span valid;
  Span slider;  ///< where people usually want it
  std::string_view help;
  Varies varies = Varies::between_robots;
  std::span<const std::string_view> choices{};  ///< if any, the value is an index into these
  std::string_view group{};                     ///< heading in editors
  std::string_view controller_type{};           ///< if set, only that `type` takes it as an input
  bool is_switch = false;                       ///< true (1) or false (0)
  bool is_computed = false;  ///< under any other `type`, the controller's design fills it in
  KeyRole role = KeyRole::none;
  bool is_set_by_events = false;  ///< though it is a setting, which all robots share

  bool changes_in_runs() const { return varies == Varies::during_run || is_set_by_events; }
  bool is_number() const { return choices.empty() && !is_switch; }
  /// Of a choice or a switch.
  std::string_view name_of(double value) const;
  /// Throws InputError if `value` is outside the valid span.
  void check(double value) const;
};

constexpr Parameter choice(std::string_view key, std::string_view label,
                           std::span<const std::string_view> choices, std::string_view help) {
  const Span span{0, static_cast<double>(choices.size() - 1)};
  return {key, label, unit::none, 0, span, span, help, Varies::never, choices};
}

constexpr Parameter on_off(std::string_view key, std::string_view label, bool nominal,
                           std::string_view help) {
  Parameter parameter{key, label, unit::none, nominal ? 1.0 : 0.0, {0, 1}, {0, 1}, help};
  parameter.varies = Varies::never;
  parameter.is_switch = true;
  return parameter;
}

constexpr Parameter computed(Parameter parameter) {
  parameter.is_computed = true;
  return parameter;
}

constexpr Parameter set_by_events(Parameter parameter) {
  parameter.is_set_by_events = true;
  return parameter;
}

/// Some of the choices of a setting, such as those that turn a part on. A switch's are "true" and
/// "false".
struct Condition {
  std::string_view setting{};
  std::vector<std::string_view> choices{};
};

/// One SI number for each parameter of a schema, in its order.
using Values = std::vector<double>;

struct Schema {
  std::vector<Parameter> parameters;

  std::size_t size() const { return parameters.size(); }
  const Parameter& operator[](std::size_t index) const { return parameters[index]; }
  std::optional<std::size_t> find(std::string_view key) const;
  /// Throws InputError, naming the nearest key, if there is no such parameter.
  std::size_t index(std::string_view key) const;
  std::optional<std::size_t> find(KeyRole role) const;
  /// For a role that the model's capabilities promise.
  std::size_t index(KeyRole role) const { return find(role).value(); }
  std::vector<std::string_view> keys() const;
  Values defaults() const;
};

/// A new value for one parameter of a schema.
struct Setting {
  std::size_t index = 0;
  double value = 0;
};
Values with_settings(Values values, std::span<const Setting> settings);

// A plain struct ties its fields to parameters in `void declare(auto& d)`, with one
// `d(field, Parameter)` or `d(field, Parameter, KeyRole)` for each, and `d.group(heading)` between
// them. The rest is derived.
namespace detail {

struct SchemaCollector {
  void group(std::string_view name, std::string_view type = {}) {
    heading = name;
    controller_type = type;
  }
  void operator()(auto& /*field*/, Parameter parameter, KeyRole role = {}) {
    parameter.role = role;
    parameter.group = heading;
    parameter.controller_type = controller_type;
    schema.parameters.push_back(parameter);
  }
  Schema schema;
  std::string_view heading;
  std::string_view controller_type;
};

template <class Visit>
struct FieldVisitor {
  void group(std::string_view /*name*/, std::string_view /*type*/ = {}) const {}
  void operator()(auto& field, const Parameter& /*parameter*/, KeyRole /*role*/ = {}) {
    visit(field, index++);
  }
  Visit visit;
  std::size_t index = 0;
};

}  // namespace detail

/// Calls `visit(field, index)` for each declared field.
template <class Record, class Visit>
void for_each_field(Record& record, Visit visit) {
  detail::FieldVisitor<Visit> visitor{visit};
  record.declare(visitor);
}

/// For a record whose fields depend on something that is set in `blank`.
template <class Record>
Schema schema_from(Record blank) {
  detail::SchemaCollector collector;
  blank.declare(collector);
  return collector.schema;
}

template <class Record>
const Schema& schema_of() {
  static const Schema schema = schema_from(Record{});
  return schema;
}

template <class Field>
Field field_from(double value) {
  if constexpr (std::is_enum_v<Field>) {
    return static_cast<Field>(static_cast<int>(value));
  } else {
    return static_cast<Field>(value);
  }
}

template <class Record>
Record record_from(const Values& values, Record record = {}) {
  for_each_field(record, [&]<class Field>(Field& field, std::size_t index) {
    field = field_from<Field>(values[index]);
  });
  return record;
}

template <class Record>
Record default_record() {
  return record_from<Record>(schema_of<Record>().defaults());
}

template <class Record>
Values values_of(Record record) {
  Values values;
  for_each_field(record, [&](auto& field, std::size_t /*index*/) {
    values.push_back(static_cast<double>(field));
  });
  return values;
}

}  // namespace trundle
