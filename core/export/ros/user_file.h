#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace trundle::ros {

inline constexpr std::size_t largest_parameter_file = 256 << 10;  // bytes

/// A user's own file of ROS 2 parameters, with the place of each in its text.
class UserFile {
 public:
  /// A parameter, or a group of them.
  struct Item {
    std::string node;  ///< as the file spells it, with "/" between its levels
    std::string name;  ///< dotted, however the file nests it; empty for the node's whole group
    std::size_t key_at = 0;  ///< bytes into the text
    bool is_group = false;
    std::vector<std::string> values{};             ///< one, or a list's
    std::vector<std::size_t> values_at{};          ///< of a list's
    std::optional<std::size_t> first_member_at{};  ///< of a group
  };

  /// Throws InputError, naming the file and the line, unless it is such a file.
  UserFile(std::string file_name, std::string text);

  const std::string& file_name() const { return file_name_; }
  const std::string& text() const { return text_; }
  const std::vector<Item>& items() const { return items_; }

  /// The file's spelling of the node of that name, in whatever namespace. Throws InputError if it
  /// has several.
  std::optional<std::string> node_called(std::string_view name) const;
  /// Null if it is not there.
  const Item* find(std::string_view node, std::string_view name) const;
  /// Of a node that is given by its name alone; none if it is not there.
  std::vector<std::string> values(std::string_view node_name, std::string_view name) const;

  /// Likewise, if it is one number.
  std::optional<double> number(std::string_view node_name, std::string_view name) const;

  [[noreturn]] void fail(const std::string& cause, std::optional<std::size_t> at = {}) const;

 private:
  std::string file_name_, text_;
  std::vector<Item> items_;
};

std::optional<double> number_in(const std::string& value);

/// "controller_server", of "/robot1/controller_server".
std::string_view last_level(std::string_view node);

}  // namespace trundle::ros
