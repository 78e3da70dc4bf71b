#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "core/io/toml_tree.h"

namespace trundle {
namespace {

constexpr std::size_t longest_line = 16384;  // also bounds how deep dotted keys can nest
constexpr int deepest_nesting = 12;

/// Turns toml++'s tree into ours, and its lines and columns into byte offsets.
class Converter {
 public:
  explicit Converter(const std::string& text) : text_(text) {
    for (std::size_t at = 0; at < text.size();) {
      line_starts_.push_back(at);
      const std::size_t end = std::min(text.find('\n', at), text.size());
      if (end - at > longest_line) {
        throw InputError(fmt::format("is longer than the limit of {} bytes", longest_line), {},
                         fmt::format("line {}", line_starts_.size()));
      }
      at = end + 1;
    }
  }

  void convert(const toml::node& from, TomlNode& node, int depth) const {
    using enum TomlNode::Kind;
    node.line = from.source().begin.line;
    node.begin = offset(from.source().begin);
    node.end = offset(from.source().end);
    if (depth > deepest_nesting) node.fail("is nested too deeply");
    if (const auto* members = from.as_table()) {
      node.kind = table;
      node.is_value = members->is_inline();
      convert_members(*members, node, depth);
      node.has_header = depth > 0 && text_[node.begin] == '[' &&
                        std::ranges::none_of(node.children, [&](const TomlNode& child) {
                          return child.begin == node.begin;
                        });
    } else if (const auto* entries = from.as_array()) {
      node.kind = array;
      convert_entries(*entries, node, depth);
      node.is_value = node.children.empty() || node.children.front().is_value;
    } else {
      convert_scalar(from, node);
    }
  }

 private:
  static void convert_scalar(const toml::node& from, TomlNode& node) {
    node.is_value = true;
    node.kind = TomlNode::Kind::date;
    if (const auto* text = from.as_string()) {
      node.kind = TomlNode::Kind::text;
      node.text = text->get();
    } else if (const auto* flag = from.as_boolean()) {
      node.kind = TomlNode::Kind::boolean;
      node.number = flag->get() ? 1 : 0;
    } else if (from.is_number()) {
      node.kind = TomlNode::Kind::number;
      node.number = from.is_integer() ? static_cast<double>(from.as_integer()->get())
                                      : from.as_floating_point()->get();
    }
  }

  static TomlNode& add_child(TomlNode& parent, std::string key) {
    TomlNode& child = parent.children.emplace_back();
    child.path = parent.path.empty() ? key : parent.path + '.' + key;
    child.key = std::move(key);
    return child;
  }

  void convert_members(const toml::table& table, TomlNode& node, int depth) const {
    for (const auto& [key, value] : table) {
      TomlNode& child = add_child(node, std::string(key.str()));
      child.key_begin = offset(key.source().begin);
      convert(value, child, depth + 1);
    }
    std::ranges::sort(node.children, {}, &TomlNode::begin);
  }

  void convert_entries(const toml::array& array, TomlNode& node, int depth) const {
    for (const toml::node& entry : array) {
      const std::string position = std::to_string(node.children.size() + 1);
      TomlNode& child = add_child(node, toml::node_view(entry)["name"].value_or(position));
      convert(entry, child, depth + 1);
      child.key_begin = child.begin;
    }
  }

  std::size_t offset(toml::source_position position) const {
    if (position.line == 0 || position.line > line_starts_.size()) return text_.size();
    std::size_t at = line_starts_[position.line - 1];
    for (std::size_t column = 1; column < position.column && at < text_.size(); ++column) {
      ++at;
      while ((static_cast<unsigned char>(text_[at]) & 0xc0U) == 0x80) ++at;  // within a character
    }
    return at;
  }

  const std::string& text_;
  std::vector<std::size_t> line_starts_;
};

/// Advice for the two slips that people make most.
std::string_view hint_for(std::string_view description) {
  const bool follows_value = description.find("expected a comment") != std::string_view::npos ||
                             description.find("expected decimal digit") != std::string_view::npos;
  return follows_value ? R"(. Put a unit or a decimal comma in quotes, as in "2,5 kg")" : "";
}

}  // namespace

TomlNode parse_toml(const std::string& text) {
  const Converter converter(text);
  try {
    TomlNode root;
    converter.convert(toml::parse(text), root, 0);
    root.line = 0;
    return root;
  } catch (const toml::parse_error& error) {
    const auto [line, column] = error.source().begin;
    throw InputError(
        fmt::format("not valid TOML. {}{}", error.description(), hint_for(error.description())), {},
        fmt::format("line {}, column {}", line, column));
  }
}

}  // namespace trundle
