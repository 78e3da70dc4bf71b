#include "core/import/logs/log_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>
#include <vector>

#include "core/files/csv.h"
#include "core/import/logs/prints.h"
#include "core/import/logs/topics.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

/// How a heading may end, in bare letters.
struct UnitEnding {
  Dimension dimension;
  std::string_view letters;
  std::string_view symbol;
};
// clang-format off
constexpr auto unit_endings = [] {
  using enum Dimension;
  return std::to_array<UnitEnding>({
      {time, "millis", "ms"}, {time, "micros", "us"}, {time, "ms", "ms"}, {time, "us", "us"},
      {time, "ns", "ns"}, {time, "sec", "s"}, {time, "s", "s"},
      {length, "mm", "mm"}, {length, "cm", "cm"}, {length, "m", "m"},
      {speed, "mms", "mm/s"}, {speed, "cms", "cm/s"}, {speed, "kmh", "km/h"}, {speed, "mps", "m/s"}, {speed, "ms", "m/s"},
      {angle, "mrad", "mrad"}, {angle, "rad", "rad"}, {angle, "deg", "deg"},
      {turn_rate, "rads", "rad/s"}, {turn_rate, "radps", "rad/s"}, {turn_rate, "degs", "deg/s"},
      {turn_rate, "dps", "deg/s"}, {turn_rate, "rpm", "rpm"},
      {voltage, "mv", "mV"}, {voltage, "v", "V"}, {torque, "nm", "N·m"},
      {number, "percent", "%"}, {number, "pct", "%"}});
}();
// clang-format on

std::string bare_letters(std::string_view heading) {
  std::string letters = split_heading(heading).key;
  std::erase_if(letters, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  return letters;
}

/// The unit that `letters` give after `stem`, which may be none; nothing if they say more.
std::optional<std::string_view> unit_after(std::string_view letters, std::string_view stem,
                                           Dimension dimension) {
  if (!letters.starts_with(stem)) return std::nullopt;
  if (letters == stem && stem.find("rpm") != std::string_view::npos &&
      dimension == Dimension::turn_rate)
    return "rpm";
  for (const UnitEnding& ending : unit_endings) {
    const bool is_unit = letters == stem && stem.size() > 3 && ending.letters == stem;
    if (ending.dimension == dimension && (is_unit || ending.letters == letters.substr(stem.size())))
      return ending.symbol;
  }
  return letters == stem ? std::optional<std::string_view>("") : std::nullopt;
}

std::optional<MappedColumn> guess_column(const LogLayout& layout,
                                         std::span<const std::string> letters, const Role& wanted) {
  const std::string names = bare_letters(wanted.name) + ' ' + std::string(wanted.aliases) + ' ';
  for (std::string_view rest = names; !rest.empty(); rest.remove_prefix(rest.find(' ') + 1)) {
    for (std::size_t i = 0; i < letters.size(); ++i) {
      const auto own =
          unit_after(letters[i], rest.substr(0, rest.find(' ')), wanted.unit.dimension);
      const std::string& written = layout.headings[i].unit;
      if (!own) continue;
      return MappedColumn{
          i, written.empty() || own->ends_with('/' + written) ? std::string(*own) : written};
    }
  }
  return std::nullopt;
}

/// From brackets, or from an ending such as "_deg_s".
std::string unit_in(const LogHeading& heading, Dimension dimension) {
  if (!heading.unit.empty()) return heading.unit;
  const std::string key = split_heading(heading.name).key;
  for (auto at = key.find('_'); at != std::string::npos; at = key.find('_', at + 1)) {
    if (const auto own = unit_after(bare_letters(key.substr(at)), "", dimension))
      return std::string(*own);
  }
  return {};
}

std::optional<std::size_t> column_named(const LogLayout& layout, std::string_view name) {
  for (std::size_t i = 0; i < layout.headings.size(); ++i) {
    if (split_heading(layout.headings[i].name).key == split_heading(name).key) return i;
  }
  for (std::size_t i = 0; i < layout.headings.size(); ++i) {
    if (name == std::to_string(i + 1)) return i;
  }
  return std::nullopt;
}

bool is_topic_named(const TopicColumn& column, std::string_view name) {
  return column.topic == name || std::string_view(column.topic).substr(1) == name;
}

void give_column(ColumnMap& map, std::size_t which, MappedColumn column) {
  for (auto& other : map) {
    if (other && other->column == column.column) other.reset();
  }
  map.at(which) = std::move(column);
}

/// Of "NAME" or "NAME:UNIT", where a name may itself hold a colon.
struct NamedSource {
  std::string_view name;
  std::optional<std::string> unit{};
  std::optional<std::size_t> column{};
  bool is_topic = false;
};

NamedSource source_named(const LogLayout& layout, std::span<const TopicColumn> topics,
                         std::string_view text) {
  const auto find = [&](std::string_view name) {
    return NamedSource{name,
                       {},
                       column_named(layout, name),
                       std::ranges::any_of(topics, [&](const TopicColumn& each) {
                         return is_topic_named(each, name);
                       })};
  };
  NamedSource source = find(text);
  const std::size_t colon = text.rfind(':');
  if (source.column || source.is_topic || colon == std::string_view::npos) return source;
  source = find(text.substr(0, colon));
  source.unit = trimmed(text.substr(colon + 1));
  return source;
}

/// The other roles that came from the same topic as this one follow it, if they can.
void choose_topic(std::span<const TopicColumn> topics, std::size_t which, const NamedSource& source,
                  ColumnMap& map) {
  const auto topic_of = [&](std::size_t of) {
    const auto found = std::ranges::find_if(topics, [&](const TopicColumn& each) {
      return map.at(of) && each.role == of && each.column == map.at(of)->column;
    });
    return found == topics.end() ? std::string() : found->topic;
  };
  // A Twist that was taken for a command may be a measurement, and the other way round.
  const bool has_role = std::ranges::any_of(topics, [&](const TopicColumn& each) {
    return is_topic_named(each, source.name) && each.role == which;
  });
  const std::string before = topic_of(which);
  bool is_found = false;
  for (const TopicColumn& each : topics) {
    const std::size_t to = has_role ? each.role : counterpart(each.role);
    if (!is_topic_named(each, source.name) || to == role::count) continue;
    const bool follows = !map.at(to) ? !has_role : !map.at(to)->is_chosen && topic_of(to) == before;
    if (to != which && !follows) continue;
    give_column(
        map, to,
        {each.column, to == which ? source.unit.value_or(each.unit) : each.unit, to == which});
    is_found = is_found || to == which;
  }
  if (!is_found)
    throw InputError(fmt::format("the topic {} has no {}", source.name, roles.at(which).name));
}

[[noreturn]] void refuse_source(const LogLayout& layout, std::span<const TopicColumn> topics,
                                std::size_t which, std::string_view name) {
  std::vector<std::string_view> known;
  for (const TopicColumn& each : topics) {
    if (each.role == which) known.push_back(each.topic);
  }
  if (!known.empty()) throw InputError(unknown_name("topic", name, known));
  for (const LogHeading& heading : layout.headings) known.push_back(heading.name);
  throw InputError(unknown_name("column", name, known));
}

void apply_choice(const LogLayout& layout, std::span<const TopicColumn> topics,
                  std::string_view choice, ColumnMap& map) {
  const std::size_t equals = choice.find('=');
  if (equals == std::string_view::npos)
    throw InputError("write it as ROLE=NAME or ROLE=NAME:UNIT, such as speed=vel:mm/s", "--column");
  std::vector<std::string_view> known(roles.size());
  std::ranges::transform(roles, known.begin(), &Role::name);
  const std::string key = split_heading(choice.substr(0, equals)).key;
  const auto which = static_cast<std::size_t>(std::ranges::find(known, key) - known.begin());
  if (which == known.size()) throw InputError(unknown_name("role", key, known), "--column");

  const std::string_view rest = trimmed(choice.substr(equals + 1));
  if (rest.empty()) return map.at(which).reset();
  const NamedSource source = source_named(layout, topics, rest);
  if (source.column) {
    const auto own = std::ranges::find(topics, *source.column, &TopicColumn::column);
    give_column(
        map, which,
        {*source.column,
         source.unit.value_or(own != topics.end() ? own->unit
                                                  : unit_in(layout.headings[*source.column],
                                                            roles.at(which).unit.dimension)),
         true});
  } else if (source.is_topic) {
    choose_topic(topics, which, source, map);
  } else if (which == role::time && source.name == "row" && !layout.timed) {
    if (source.unit.value_or("").empty())
      throw InputError("say how far apart the rows are, as in time=row:10ms", "--column");
    map[role::time_step].reset();
    map[role::time] = {row_numbers, *source.unit, true};
  } else {
    refuse_source(layout, topics, which, source.name);
  }
}

}  // namespace

ColumnMap map_columns(const LogLayout& layout, std::span<const std::string> choices) {
  const std::vector<TopicColumn> topics = topic_columns(layout);
  std::vector<std::string> letters;
  letters.reserve(layout.headings.size());
  for (const LogHeading& heading : layout.headings)
    letters.push_back(bare_letters(telling_part(heading.name)));
  for (const TopicColumn& each : topics) letters[each.column].clear();
  ColumnMap map;
  for (std::size_t i = 0; i < roles.size(); ++i)
    map.at(i) = guess_column(layout, letters, roles.at(i));
  for (const TopicColumn& each : topics) {
    if (!map.at(each.role)) map.at(each.role) = {each.column, each.unit};
  }
  // A board's own clock is steadier than the times at which its lines arrive.
  if (map[role::time] && map[role::time_step])
    map.at(layout.headings[map[role::time]->column].name.starts_with(arrival_heading)
               ? role::time
               : role::time_step)
        .reset();
  for (const std::string& choice : choices) apply_choice(layout, topics, choice, map);
  if (map[role::time_step])
    map.at(map[role::time] && map[role::time]->is_chosen && !map[role::time_step]->is_chosen
               ? role::time_step
               : role::time)
        .reset();
  return map;
}

std::vector<std::string> choices_for(const LogLayout& layout, std::span<const LogLayout> all,
                                     std::span<const std::string> choices) {
  std::vector<std::string> own;
  for (const std::string& choice : choices) {
    const auto is_in = [&](const LogLayout& each) {
      const auto source =
          source_named(each, topic_columns(each),
                       trimmed(std::string_view(choice).substr(choice.find('=') + 1)));
      return !source.name.empty() && (source.column || source.is_topic);
    };
    if (is_in(layout) || std::ranges::none_of(all, is_in)) own.push_back(choice);
  }
  return own;
}

}  // namespace trundle
