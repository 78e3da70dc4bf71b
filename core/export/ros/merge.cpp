#include "core/export/ros/merge.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/study/input_error.h"

// yaml-cpp drops comments when it writes, so the text is edited where the parser says that things
// are.
namespace trundle::ros {
namespace {

using Item = UserFile::Item;

constexpr std::string_view line_ends = "\r\n";

std::size_t end_of_line(std::string_view text, std::size_t at) {
  return std::min(text.find_first_of(line_ends, at), text.size());
}

std::size_t column_of(std::string_view text, std::size_t at) {
  return at - (text.rfind('\n', at) + 1);
}

/// Past blanks, comments, and the anchor or tag of the value that begins here.
std::size_t start_of_value(std::string_view text, std::size_t at) {
  while ((at = text.find_first_not_of(" \t\r\n", at)) != std::string_view::npos) {
    if (text[at] == '#') {
      at = end_of_line(text, at);
    } else if (text[at] == '&' || text[at] == '!') {
      at = text.find_first_of(" \t\r\n", at);
    } else {
      return at;
    }
  }
  return text.size();
}

/// Of a number, a word, an alias or a quotation, on one line.
std::size_t end_of_value(std::string_view text, std::size_t at) {
  if (at < text.size() && (text[at] == '"' || text[at] == '\''))
    return std::min(text.find(text[at], at + 1), text.size() - 1) + 1;
  return std::min(text.find_first_of(" \t\r\n,]}", at), text.size());
}

/// Of the last line that stands further in than the group's key.
std::size_t end_of_group(std::string_view text, const Item& group) {
  const std::size_t outer = column_of(text, group.key_at);
  std::size_t end = end_of_line(text, group.key_at);
  for (std::size_t at = end;
       (at = text.find_first_not_of(" \t\r\n", at)) != std::string_view::npos;) {
    const bool is_comment = text[at] == '#';
    if (!is_comment && column_of(text, at) <= outer) break;
    at = end_of_line(text, at);
    if (!is_comment) end = at;
  }
  return end;
}

std::vector<std::string> values_of(const Entry& entry) {
  const YAML::Node value = YAML::Load(entry.value);
  return value.IsSequence() ? value.as<std::vector<std::string>>() : std::vector{value.Scalar()};
}

bool is_same_value(const std::string& theirs, const std::string& ours) {
  const auto number = number_in(theirs);
  return theirs == ours ||
         (number && theirs.find('.') != std::string::npos && yaml_double(*number) == ours);
}

/// The values that the user's item is to have. Of six axes, Trundle knows x, y and yaw.
std::vector<std::string> wanted_values(const Item& item, const Entry& entry) {
  std::vector<std::string> wanted = values_of(entry);
  if (item.values.size() == 6 && wanted.size() == 3)
    wanted.insert(wanted.begin() + 2, item.values.begin() + 2, item.values.begin() + 5);
  if (entry.merging != Merging::caps || item.values.size() != wanted.size()) return wanted;
  const auto size = [](const std::string& value) {
    return std::abs(number_in(value).value_or(HUGE_VAL));
  };
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (size(item.values[i]) <= size(wanted[i])) wanted[i] = item.values[i];
  }
  return wanted;
}

/// Makes one change at a time, reading the text again after each.
class Merger {
 public:
  explicit Merger(UserFile file)
      : file_(std::move(file)),
        new_line_(file_.text().find("\r\n") == std::string::npos ? "\n" : "\r\n") {}

  const UserFile& file() const { return file_; }

  /// Whether the entry is now in the file.
  bool merge(const Entry& entry) {
    const auto node = file_.node_called(entry.node);
    if (node && !namespace_) namespace_ = node->substr(0, node->rfind('/') + 1);
    if (entry.merging == Merging::skips) return false;
    const Item* item = node ? file_.find(*node, entry.name()) : nullptr;
    if (item != nullptr ? entry.merging == Merging::adds : !entry.is_for_new_files()) return false;
    if (item != nullptr) {
      set(Item(*item), entry);  // a copy, since each change reads the file again
      return true;
    }
    if (!node) {
      const std::size_t end = file_.text().size();
      replace(
          end, end,
          fmt::format("{}\n{}{}:\n  ros__parameters:\n", file_.text().ends_with('\n') ? "" : "\n",
                      namespace_.value_or(""), entry.node));
    }
    // The parser lets a quotation run to the end of the file, and so swallow what is added there.
    const auto added = file_.node_called(entry.node);
    if (!added) throw InputError("cannot be put in; look for a quotation that is never closed");
    add(*added, entry);
    return true;
  }

 private:
  void set(const Item& item, const Entry& entry) {
    const std::vector<std::string> wanted = wanted_values(item, entry);
    if (std::ranges::equal(item.values, wanted, is_same_value)) return;
    const std::size_t colon = file_.text().find(':', item.key_at) + 1;
    if (item.values.empty() && !item.is_group) return replace(colon, colon, ' ' + entry.value);
    const std::size_t start = start_of_value(file_.text(), colon);
    if (item.values_at.empty() || file_.text()[start] == '*')
      return replace_value(start, entry.value);
    if (item.values.size() != wanted.size())
      throw InputError(fmt::format("should have {} values", wanted.size()));
    for (std::size_t i = wanted.size(); i-- > 0;) {
      if (!is_same_value(item.values[i], wanted[i]))
        replace_value(start_of_value(file_.text(), item.values_at[i]), wanted[i]);
    }
  }

  /// At the end of the deepest group that it belongs in.
  void add(const std::string& node, const Entry& entry) {
    const std::string name = entry.name();
    const Item* group = file_.find(node, "");
    for (const Item& item : file_.items()) {
      if (item.node == node && item.is_group && name.starts_with(item.name + '.') &&
          item.name.size() > group->name.size())
        group = &item;
    }
    const std::string_view text = file_.text();
    const std::size_t indent = group->first_member_at ? column_of(text, *group->first_member_at)
                                                      : column_of(text, group->key_at) + 2;
    const std::size_t end = end_of_group(text, *group);
    replace(end, end,
            fmt::format("\n{:{}}{}: {}  # {}", "", indent,
                        name.substr(group->name.empty() ? 0 : group->name.size() + 1), entry.value,
                        entry.reason));
  }

  void replace_value(std::size_t start, const std::string& value) {
    replace(start, end_of_value(file_.text(), start), value);
  }

  void replace(std::size_t from, std::size_t to, std::string_view with) {
    std::string text = file_.text().substr(0, from);
    for (const char letter : with)
      text += letter == '\n' ? new_line_ : std::string_view(&letter, 1);
    text += file_.text().substr(to);
    try {
      file_ = UserFile(file_.file_name(), std::move(text));
    } catch (const InputError&) {
      throw InputError("cannot be put in here; write one key to a line, with no braces");
    }
  }

  UserFile file_;
  std::string_view new_line_;
  std::optional<std::string> namespace_;  // of the first node that it found, for any that it adds
};

/// Where the user's file has this entry, or else its node.
std::optional<std::size_t> place_for(const Entry& entry, const UserFile& file) {
  const auto node = file.node_called(entry.node);
  if (!node) return std::nullopt;
  const Item* item = file.find(*node, entry.name());
  return (item != nullptr ? item : file.find(*node, ""))->key_at;
}

using ParameterName = std::pair<std::string, std::string>;  // its node's, and its own

/// An alias, a repeated key or an odd layout can make an edit miss, or reach too far.
void check_merge(const UserFile& before, const UserFile& after, const std::vector<Entry>& made) {
  std::set<ParameterName> ours;
  for (const Entry& entry : made) {
    const ParameterName name{after.node_called(entry.node).value_or(entry.node), entry.name()};
    ours.insert(name);
    const auto is_it = [&](const Item& item) {
      return ParameterName(item.node, item.name) == name;
    };
    const Item* item = after.find(name.first, name.second);
    if (std::ranges::count_if(after.items(), is_it) != 1 ||
        !std::ranges::equal(item->values, wanted_values(*item, entry), is_same_value))
      before.fail(fmt::format(
          "{} of {} could not be set; write it once, on a line of its own, with no anchor",
          name.second, name.first));
  }
  for (const Item& item : before.items()) {
    if (ours.contains({item.node, item.name})) continue;
    const Item* kept = after.find(item.node, item.name);
    if (kept == nullptr || kept->values != before.find(item.node, item.name)->values)
      before.fail(
          fmt::format("{} would change too, since it shares a value with a limit; write it out",
                      item.name),
          item.key_at);
  }
}

}  // namespace

std::string merged(const UserFile& theirs, const ParameterFile& ours) {
  Merger merger(theirs);
  std::vector<Entry> made;
  for (const Entry& entry : ours.entries()) {
    try {
      if (merger.merge(entry)) made.push_back(entry);
    } catch (const InputError& error) {
      theirs.fail(entry.name() + ' ' + error.cause(), place_for(entry, theirs));
    }
  }
  check_merge(theirs, merger.file(), made);
  return merger.file().text();
}

}  // namespace trundle::ros
