#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace trundle::ros {

/// What a merge does with a parameter.
enum class Merging {
  sets,
  adds,      ///< only if the user's file lacks it
  corrects,  ///< only if the user's file has it; a new file leaves it out
  caps,      ///< likewise, and only where theirs is the greater in size
  skips,     ///< it is only for a new file
};

struct Entry {
  std::string node;                 ///< with "/" between its levels
  std::vector<std::string> groups;  ///< that it stands under, outermost first
  std::string key;
  std::string value;  ///< YAML
  std::string reason;
  Merging merging = Merging::sets;

  bool is_for_new_files() const { return merging != Merging::corrects && merging != Merging::caps; }
  /// With its groups, as ROS names it.
  std::string name() const;
};

/// The parameters of some ROS 2 nodes, each with the reason for its value.
class ParameterFile {
 public:
  /// What follows goes under this node.
  void node(std::string_view name);
  /// What follows, up to the next node, goes under this key too.
  void open(std::string_view group) { groups_.emplace_back(group); }

  /// `value` is YAML.
  void put(std::string_view key, std::string_view value, std::string_view reason,
           Merging merging = Merging::sets);
  void number(std::string_view key, double value, std::string_view reason,
              Merging merging = Merging::sets);
  void triple(std::string_view key, double x, double y, double yaw, std::string_view reason,
              Merging merging = Merging::sets);

  const std::vector<Entry>& entries() const { return entries_; }
  /// As a new file.
  std::string text() const;

 private:
  std::string node_;
  std::vector<std::string> groups_;
  std::vector<Entry> entries_;
};

std::string yaml_text(std::string_view text);
std::string yaml_list(std::span<const std::string> names);
/// ROS refuses an integer where it wants a double.
std::string yaml_double(double value);
/// Without what would end a comment.
std::string on_one_line(std::string text);

}  // namespace trundle::ros
