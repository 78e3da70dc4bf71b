#include "core/import/urdf/yaml_value.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "core/files/files.h"
#include "core/import/urdf/collections.h"
#include "core/import/urdf/expression.h"
#include "core/import/urdf/xml.h"
#include "core/study/input_error.h"
#include "core/study/names.h"
#include "core/study/units.h"

namespace trundle::urdf {
namespace {

/// YAML 1.1, which xacro reads, has 0x1F, and takes 017 for octal.
std::optional<Value> whole_in_other_base(std::string_view text) {
  const double sign = text.starts_with('-') ? -1 : 1;
  if (text.find_first_of("+-") == 0) text.remove_prefix(1);
  if (text.size() < 2 || text[0] != '0') return std::nullopt;
  const bool is_hex = text[1] == 'x';
  text.remove_prefix(is_hex ? 2 : 1);
  std::uint32_t size = 0;
  const auto read = std::from_chars(text.data(), text.data() + text.size(), size, is_hex ? 16 : 8);
  if (read.ec != std::errc{} || read.ptr != text.data() + text.size()) return std::nullopt;
  return Value::of_number(sign * size, true);
}

Value plain_scalar(const std::string& text) {
  const std::string word = lower_case(text);
  if (word == "true" || word == "yes" || word == "on") return Value::of_truth(true);
  if (word == "false" || word == "no" || word == "off") return Value::of_truth(false);
  std::string digits = word;
  if (word.ends_with(".inf") || word == ".nan") {
    std::erase(digits, '.');
  } else if (word.find_first_of("0123456789") > 2 || word.starts_with('_')) {
    return Value::of_text(text);
  }
  std::erase(digits, '_');
  if (auto whole = whole_in_other_base(digits)) return *whole;
  const bool is_long_whole =
      digits.size() > 15 && digits.find_first_not_of("+-0123456789") == std::string::npos;
  if (is_long_whole) return Value::of_text(text);  // such as a serial number
  return number_from_text(digits).value_or(Value::of_text(text));
}

class YamlReader {
 public:
  Value read(const YAML::Node& node) {
    const Nesting nesting(depth_);
    line_ = node.Mark().line + 1;
    spend(1);  // each use of an alias counts again
    if (node.IsScalar()) return scalar(node).within_length();
    if (node.IsMap()) return dictionary(node);
    if (!node.IsSequence()) return Value::none();
    Items items{.is_dotted = true};
    for (const YAML::Node& each : node) items.values.push_back(read(each));
    return collection(Value::Type::list, std::move(items));
  }

  int line() const { return line_; }

 private:
  void spend(std::size_t values) {
    spent_ += values;
    if (spent_ > heaviest_value) throw InputError("it holds over 100,000 values");
  }

  Value scalar(const YAML::Node& node) {
    static const std::map<std::string, double> units{{"!radians", 1},   {"!degrees", degree},
                                                     {"!meters", 1},    {"!millimeters", 0.001},
                                                     {"!foot", 0.3048}, {"!inches", 0.0254}};
    const std::string& tag = node.Tag();
    const std::string& text = node.Scalar();
    spend(text.size() / 64);
    if (tag == "!" || tag == "tag:yaml.org,2002:str") return Value::of_text(text);
    if (tag == "tag:yaml.org,2002:float") return called("float", {plain_scalar(text)});
    if (!tag.starts_with('!')) return plain_scalar(text);
    if (!units.contains(tag)) throw InputError("the tag " + cited(tag) + " is not known");
    const Surroundings nothing{.spend = [this](std::size_t work) { spend(1 + work / 64); },
                               .depth = &depth_};
    return Value::of_number(evaluate(text, nothing).as_number() * units.at(tag));
  }

  Value dictionary(const YAML::Node& node) {
    Items items{.is_dotted = true};
    for (const auto& entry : node) {
      const Value key = read(entry.first);
      const Value value = read(entry.second);
      if (key.text != "<<") {
        set_entry(items, key, value);
        continue;
      }
      for (const Value& other :
           value.type == Value::Type::list ? elements_of(value) : Values{value})
        merge(items, other);
    }
    return collection(Value::Type::dictionary, std::move(items));
  }

  static void merge(Items& items, const Value& other) {
    if (other.type != Value::Type::dictionary) throw InputError("\"<<\" needs a dictionary");
    for (std::size_t i = 0; i < other.items->keys.size(); ++i) {
      if (!entry_of(items, other.items->keys[i]))
        set_entry(items, other.items->keys[i], other.items->values[i]);
    }
  }

  int depth_ = 0;
  int line_ = 1;
  std::size_t spent_ = 0;
};

}  // namespace

Value read_yaml(const std::filesystem::path& file) {
  const std::string text = read_text(file, largest_yaml);
  const auto place = [&](int line) {
    return fmt::format("{}, line {}", path_text(file), std::max(line, 1));
  };
  YamlReader reader;
  try {
    return reader.read(YAML::Load(text));
  } catch (const YAML::Exception& error) {
    throw InputError("this is not well-formed YAML: " + cited(error.msg), {},
                     place(error.mark.line + 1));
  } catch (const InputError& error) {
    throw InputError(error.cause(), {}, place(reader.line()));
  } catch (const Halt& halt) {
    throw InputError(halt.what(), {}, place(reader.line()));
  }
}

}  // namespace trundle::urdf
