#include "core/export/ros/parameter_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace trundle::ros {
namespace {

std::string node_heading(std::string_view node) {
  const std::size_t slash = node.find('/');
  if (slash == std::string_view::npos) return fmt::format("{}:\n  ros__parameters:\n", node);
  return fmt::format("{}:\n  {}:\n    ros__parameters:\n", node.substr(0, slash),
                     node.substr(slash + 1));
}

}  // namespace

std::string yaml_double(double value) {
  std::string text = fmt::format("{:.7f}", value + 0.0);
  text.erase(std::max(text.find_last_not_of('0'), text.find('.') + 1) + 1);
  return text;
}

std::string on_one_line(std::string text) {
  std::erase_if(text, [](unsigned char letter) { return letter < ' '; });
  return text;
}

/// A JSON string is a YAML one too.
std::string yaml_text(std::string_view text) {
  return nlohmann::ordered_json(text).dump(-1, ' ', false,
                                           nlohmann::ordered_json::error_handler_t::replace);
}

std::string yaml_list(std::span<const std::string> names) {
  std::vector<std::string> quoted(names.size());
  std::ranges::transform(names, quoted.begin(), yaml_text);
  return fmt::format("[{}]", fmt::join(quoted, ", "));
}

std::string Entry::name() const {
  return groups.empty() ? key : fmt::format("{}.{}", fmt::join(groups, "."), key);
}

void ParameterFile::node(std::string_view name) {
  node_ = name;
  groups_.clear();
}

void ParameterFile::put(std::string_view key, std::string_view value, std::string_view reason,
                        Merging merging) {
  entries_.push_back({node_, groups_, std::string(key), std::string(value),
                      on_one_line(std::string(reason)), merging});
}

void ParameterFile::number(std::string_view key, double value, std::string_view reason,
                           Merging merging) {
  put(key, yaml_double(value), reason, merging);
}

void ParameterFile::triple(std::string_view key, double x, double y, double yaw,
                           std::string_view reason, Merging merging) {
  put(key, fmt::format("[{}, {}, {}]", yaml_double(x), yaml_double(y), yaml_double(yaw)), reason,
      merging);
}

std::string ParameterFile::text() const {
  std::string text;
  const Entry* above = nullptr;
  for (const Entry& entry : entries_) {
    if (!entry.is_for_new_files()) continue;
    const bool opens_node = above == nullptr || above->node != entry.node;
    if (opens_node) text += '\n' + node_heading(entry.node);
    const std::size_t depth = 2 + static_cast<std::size_t>(std::ranges::count(entry.node, '/'));
    for (std::size_t i = opens_node ? 0 : above->groups.size(); i < entry.groups.size(); ++i)
      text += fmt::format("{:{}}{}:\n", "", 2 * (depth + i), entry.groups[i]);
    text += fmt::format("{:{}}{}: {}  # {}\n", "", 2 * (depth + entry.groups.size()), entry.key,
                        entry.value, entry.reason);
    above = &entry;
  }
  return text;
}

}  // namespace trundle::ros
