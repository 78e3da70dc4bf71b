#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace trundle::urdf {

inline constexpr std::size_t largest_file = std::size_t{4} << 20U;

/// The name of an element that stands for text, which is its attribute "value".
inline constexpr std::string_view text_element = "#text";

/// An XML element. URDF puts all that matters here in attributes, so only text that xacro would
/// evaluate is kept.
struct Element {
  std::string name;
  std::shared_ptr<const std::filesystem::path> file;
  int line = 0;
  std::map<std::string, std::string, std::less<>> attributes{};
  std::vector<Element> children{};
  std::string macro{};  ///< for a <link>, the name of the macro that made it

  /// These two give null if there is none.
  const std::string* attribute(std::string_view key) const;
  const Element* child(std::string_view tag) const;
  /// These two throw InputError if there is none.
  const std::string& required(std::string_view key) const;
  const Element& required_child(std::string_view tag) const;
  /// Throws InputError, naming the file and the line.
  [[noreturn]] void fail(const std::string& cause) const;
};

/// The file's root element. Throws InputError.
Element read_xml(const std::filesystem::path& file);

/// Text from a file, quoted and cut short for a message.
std::string cited(std::string_view text);

std::vector<std::string> words_of(std::string_view text);

}  // namespace trundle::urdf
