#include "core/io/urdf/xacro.h"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <set>

#include "core/io/files.h"
#include "core/io/urdf/expression.h"
#include "core/io/urdf/packages.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle::urdf {
namespace {

constexpr std::size_t most_expansions = 200'000;
constexpr std::size_t most_expanded_bytes = 16'000'000;
constexpr std::size_t most_files = 200;
constexpr std::size_t most_packages = 200;
constexpr std::string_view xacro_prefix = "xacro:";
/// What a package that is not found expands to. That matters only if a file is included from it.
constexpr std::string_view lost_package = "package://";

struct Property {
  std::optional<Value> value{};
  const Element* definition = nullptr;  ///< with `text`, until the value is first needed
  std::string text{};
  bool is_being_evaluated = false;
  std::optional<std::vector<Element>> block{};    ///< already expanded
  const std::vector<Element>* pattern = nullptr;  ///< a block that expands where it is inserted
};

struct Scope {
  Scope* caller = nullptr;
  std::map<std::string, Property> properties{};

  /// The nearest scope that has that property, or null.
  Scope* holder(const std::string& name) {
    Scope* scope = this;
    while (scope && !scope->properties.contains(name)) scope = scope->caller;
    return scope;
  }
};

/// Splits `a b:='0 0 1' c:=${1 + 2}` at the spaces that are outside quotes and brackets.
std::vector<std::string> macro_parameters(std::string_view text) {
  std::vector<std::string> all(1);
  char closing = 0;
  for (const char c : text) {
    if (closing == 0 && std::string_view(" \t\r\n").find(c) != std::string_view::npos) {
      if (!all.back().empty()) all.emplace_back();
      continue;
    }
    all.back() += c;
    if (closing != 0) {
      if (c == closing) closing = 0;
    } else if (const auto at = std::string_view("'\"{(").find(c); at != std::string_view::npos) {
      closing = "'\"})"[at];
    }
  }
  if (all.back().empty()) all.pop_back();
  return all;
}

/// Where the bracket at `open` closes.
std::size_t closing_bracket(std::string_view text, std::size_t open) {
  const char closing = text[open] == '{' ? '}' : ')';
  int level = 0;
  for (std::size_t i = open; i < text.size(); ++i) {
    if (text[i] == text[open]) ++level;
    if (text[i] == closing && --level == 0) return i;
  }
  throw InputError(fmt::format("{} has no closing {}", cited(text.substr(open - 1)), closing));
}

/// Nothing in these is used, so nothing in them need be understood.
bool is_opaque(std::string_view tag) {
  return tag == "gazebo" || tag == "ros2_control" || tag == "transmission" || tag == "material";
}

class Expander {
 public:
  Expander(std::vector<std::filesystem::path> package_paths,
           std::map<std::string, std::string> arguments)
      : package_paths_(std::move(package_paths)), arguments_(std::move(arguments)) {}

  Expansion run(const std::filesystem::path& file, Notes& notes) {
    const Element& source = load(file);
    open_files_.push_back(&source);
    Element root{source.name, source.file, source.line};
    expand_all(source.children, global_, root.children);
    if (const std::string* name = source.attribute("name"))
      at(source, [&] { root.attributes["name"] = substitute(*name, global_).printed(); });

    Expansion result{std::move(root), {}, {}};
    for (const Element& each : loaded_) result.files.push_back(*each.file);
    for (const auto& [name, value] : arguments_) {
      if (used_arguments_.contains(name)) {
        result.arguments[name] = value;
      } else {
        notes.warnings.push_back(fmt::format("The file has no argument {}.", cited(name)));
      }
    }
    if (!unset_variables_.empty()) {
      notes.guessed.push_back(fmt::format(
          "The file's defaults for the environment variables {}. An argument of the same name "
          "sets one.",
          listed({unset_variables_.begin(), unset_variables_.end()})));
    }
    return result;
  }

 private:
  /// Gives any error that has no place yet that of `element`.
  template <class Work>
  void at(const Element& element, Work work) {
    try {
      work();
    } catch (const InputError& error) {
      if (!error.place().empty()) throw;
      element.fail(error.cause());
    }
  }

  void spend(std::size_t expansions, std::size_t bytes) {
    expansions_ += expansions;
    bytes_ += bytes;
    if (expansions_ > most_expansions || bytes_ > most_expanded_bytes) {
      throw InputError(
          "the file expands to over 200,000 elements or 16 MB; look for a runaway macro");
    }
  }

  const Element& load(const std::filesystem::path& file) {
    std::error_code absent;
    for (const Element& each : loaded_) {
      if (equivalent(*each.file, file, absent)) return each;
    }
    if (loaded_.size() == most_files) throw InputError("over 200 files are included");
    loaded_.push_back(read_xml(file));
    spend(0, file_size(file, absent));
    return loaded_.back();
  }

  std::optional<Value> value_of(const std::string& name, Scope& scope) {
    Scope* holder = scope.holder(name);
    if (!holder) return std::nullopt;
    Property& property = holder->properties.at(name);
    if (!property.value) {
      if (!property.definition) throw InputError(cited(name) + " is a block, not a value");
      if (property.is_being_evaluated)
        throw InputError(fmt::format("the property {} is defined by itself", cited(name)));
      property.is_being_evaluated = true;
      at(*property.definition, [&] { property.value = typed(property.text, *holder); });
    }
    spend(0, property.value->text.size());
    return property.value;
  }

  Value typed(std::string_view text, Scope& scope) {
    const Value value = substitute(text, scope);
    return value.type == Value::Type::text ? Value::literal(value.text) : value;
  }

  Value substitute(std::string_view text, Scope& scope) {
    spend(0, text.size());
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
      const std::string_view ahead = text.substr(i);
      if (ahead.starts_with("$${") || ahead.starts_with("$$(")) {
        result += text.substr(++i, 2);
        ++i;
      } else if (ahead.starts_with("${") || ahead.starts_with("$(")) {
        const std::size_t end = closing_bracket(text, i + 1);
        Value value = bracket(text.substr(i, end + 1 - i), scope);
        if (i == 0 && end + 1 == text.size()) return value;
        result += value.printed();
        i = end;
      } else {
        result += text[i];
      }
      if (result.size() > longest_text) throw InputError("the text grows too long");
    }
    return {Value::Type::text, 0, result};
  }

  /// One whole "${…}" or "$(…)".
  Value bracket(std::string_view text, Scope& scope) {
    const Nesting nesting(depth_);
    const std::string inner = substitute(text.substr(2, text.size() - 3), scope).printed();
    if (text[1] == '(') return {Value::Type::text, 0, substitution(words_of(inner))};
    try {
      return evaluate(
          inner, [&](const std::string& name) { return value_of(name, scope); }, depth_);
    } catch (const InputError& error) {
      if (!error.place().empty()) throw;
      throw InputError(fmt::format("in {}: {}", cited(text), error.cause()));
    }
  }

  std::string substitution(const std::vector<std::string>& words) {
    const std::string command = words.empty() ? "" : words[0];
    const auto& file = *open_files_.back()->file;
    if (command == "dirname") return path_text(absolute(file).parent_path());
    if (words.size() == 2 && (command == "find" || command == "find-pkg-share"))
      return package(words[1], file);
    if (words.size() < 2 || (command != "arg" && command != "optenv" && command != "env"))
      throw InputError(unsupported(cited(fmt::format("$({})", fmt::join(words, " ")))));
    // The environment is never read, so that a file gives the same study on every machine.
    used_arguments_.insert(words[1]);
    if (const auto given = arguments_.find(words[1]); given != arguments_.end()) {
      spend(0, given->second.size());
      return given->second;
    }
    if (command != "optenv") {
      throw InputError(fmt::format("{} has no value; give it one as an argument, {}=VALUE",
                                   cited(words[1]), words[1]));
    }
    unset_variables_.insert(words[1]);
    return fmt::format("{}", fmt::join(words.begin() + 2, words.end(), " "));
  }

  std::string package(const std::string& name, const std::filesystem::path& file) {
    if (!packages_.contains(name)) {
      if (packages_.size() == most_packages) throw InputError("over 200 packages are named");
      auto folder = find_package(name, *loaded_.front().file, package_paths_);
      if (!folder) folder = find_package(name, file, {});
      packages_[name] = folder ? path_text(*folder) : std::string(lost_package) + name;
    }
    return packages_.at(name);
  }

  void expand_all(const std::vector<Element>& elements, Scope& scope, std::vector<Element>& out) {
    const Nesting nesting(depth_);
    for (const Element& element : elements) at(element, [&] { expand(element, scope, out); });
  }

  void expand(const Element& element, Scope& scope, std::vector<Element>& out) {
    spend(1, element.name.size());
    if (!element.name.starts_with(xacro_prefix)) {
      Element copy{element.name, element.file, element.line};
      if (!is_opaque(element.name)) {
        for (const auto& [key, text] : element.attributes) {
          spend(0, key.size() + sizeof(std::string));
          copy.attributes[key] = substitute(text, scope).printed();
        }
        expand_all(element.children, scope, copy.children);
      }
      out.push_back(std::move(copy));
      return;
    }
    const std::string tag = element.name.substr(xacro_prefix.size());
    if (tag == "property") {
      define_property(element, scope);
    } else if (tag == "macro") {
      const std::string& name = element.required("name");
      macros_[name.starts_with(xacro_prefix) ? name.substr(xacro_prefix.size()) : name] = &element;
    } else if (tag == "arg") {
      declare_argument(element, scope);
    } else if (tag == "include") {
      include(element, scope, out);
    } else if (tag == "if" || tag == "unless") {
      if (holds(element.required("value"), scope) == (tag == "if"))
        expand_all(element.children, scope, out);
    } else if (tag == "insert_block") {
      insert_block(substitute(element.required("name"), scope).printed(), scope, out);
    } else {
      call(tag, element, scope, out);
    }
  }

  bool holds(std::string_view condition, Scope& scope) {
    const Value value = typed(condition, scope);
    if (value.type == Value::Type::text)
      throw InputError(fmt::format("{} is neither true nor false", cited(value.text)));
    return value.number != 0;
  }

  void declare_argument(const Element& element, Scope& scope) {
    const std::string& name = element.required("name");
    used_arguments_.insert(name);
    const std::string* usual = element.attribute("default");
    if (usual && !arguments_.contains(name))
      arguments_.emplace(name, substitute(*usual, scope).printed());
  }

  void define_property(const Element& element, Scope& scope) {
    const std::string name(trimmed(substitute(element.required("name"), scope).printed()));
    const std::string* text = element.attribute("value");
    if (const std::string* usual = element.attribute("default")) {
      if (scope.holder(name)) return;
      text = usual;
    }
    const std::string* reach = element.attribute("scope");
    const std::string* lazy = element.attribute("lazy_eval");
    Property property;
    if (!text) {
      property.pattern = &element.children;
    } else if (reach || (lazy && !holds(*lazy, scope))) {
      property.value = typed(*text, scope);
    } else {
      spend(0, text->size());
      property.definition = &element;
      property.text = *text;
    }
    Scope* home = &scope;
    if (reach && *reach == "global") home = &global_;
    if (reach && *reach == "parent" && scope.caller) home = scope.caller;
    home->properties[name] = std::move(property);
  }

  void include(const Element& element, Scope& scope, std::vector<Element>& out) {
    if (element.attribute("ns")) throw InputError(unsupported("includes with a namespace"));
    const std::string name = substitute(element.required("filename"), scope).printed();
    const auto file = element.file->parent_path() / path_from(name);
    std::error_code absent;
    if (!is_regular_file(file, absent)) {
      const std::string* optional = element.attribute("optional");
      if (optional && holds(*optional, scope)) return;
      if (!name.starts_with(lost_package))
        throw InputError("the included file " + path_text(file) + " is not there");
      const std::string rest = name.substr(lost_package.size());
      throw InputError(fmt::format(
          "the package {} is in no folder above this file; add its folder to the package path",
          cited(rest.substr(0, rest.find('/')))));
    }
    spend(10 * loaded_.size(), 0);  // for the file system's work
    const Element& source = load(file);
    if (std::ranges::find(open_files_, &source) != open_files_.end())
      throw InputError("the includes form a loop, back to " + path_text(*source.file));
    open_files_.push_back(&source);
    expand_all(source.children, scope, out);
    open_files_.pop_back();
  }

  void charge_copy(const std::vector<Element>& elements) {
    const Nesting nesting(depth_);
    for (const Element& each : elements) {
      spend(1, each.name.size());
      for (const auto& [key, text] : each.attributes)
        spend(0, key.size() + text.size() + sizeof(std::string));
      charge_copy(each.children);
    }
  }

  void insert_block(const std::string& name, Scope& scope, std::vector<Element>& out) {
    Scope* holder = scope.holder(name);
    const Property* property = holder ? &holder->properties.at(name) : nullptr;
    if (property && property->block) {
      charge_copy(*property->block);
      out.insert(out.end(), property->block->begin(), property->block->end());
    } else if (property && property->pattern) {
      expand_all(*property->pattern, scope, out);
    } else {
      throw InputError(fmt::format("there is no block {}", cited(name)));
    }
  }

  /// The value of a parameter that a call leaves out. `usual` is what follows its ":=".
  Value default_value(const std::string& name, std::string_view usual, Scope& caller) {
    if (usual.starts_with('^')) {
      if (auto inherited = value_of(name, caller)) return *inherited;
      if (!usual.starts_with("^|")) throw InputError(cited(name) + " has no value to inherit");
      usual.remove_prefix(2);
    }
    if (usual.size() >= 2 && (usual[0] == '"' || usual[0] == '\'') && usual.ends_with(usual[0]))
      usual = usual.substr(1, usual.size() - 2);
    return typed(usual, caller);
  }

  void bind(const std::string& parameter, const Element& call, std::list<Element>& blocks,
            Scope& inner) {
    const std::size_t stars = std::min(parameter.find_first_not_of('*'), parameter.size());
    const std::string name = parameter.substr(stars, parameter.find_first_of(":=") - stars);
    Property& property = inner.properties[name];
    if (stars > 0) {
      if (blocks.empty()) throw InputError(fmt::format("the block {} is missing", cited(name)));
      property.block.emplace();
      if (stars == 1) {
        property.block->push_back(std::move(blocks.front()));
      } else {
        property.block = std::move(blocks.front().children);
      }
      blocks.pop_front();
    } else if (const std::string* given = call.attribute(name)) {
      property.value = typed(*given, *inner.caller);
    } else if (const auto equals = parameter.find('='); equals != std::string::npos) {
      property.value = default_value(name, parameter.substr(equals + 1), *inner.caller);
    } else {
      throw InputError(fmt::format("<{}> needs the parameter {}", call.name, cited(name)));
    }
  }

  void call(const std::string& name, const Element& element, Scope& scope,
            std::vector<Element>& out) {
    if (!macros_.contains(name)) {
      if (name == "element" || name == "attribute" || name == "call")
        throw InputError(unsupported("<" + element.name + ">"));
      throw InputError(fmt::format("no macro {} is defined before this line", cited(name)));
    }
    const Element& macro = *macros_.at(name);
    std::vector<Element> given;
    expand_all(element.children, scope, given);
    std::list blocks(std::move_iterator(given.begin()), std::move_iterator(given.end()));
    Scope inner{&scope};
    if (const std::string* parameters = macro.attribute("params")) {
      spend(0, 4 * parameters->size());
      for (const std::string& each : macro_parameters(*parameters))
        bind(each, element, blocks, inner);
    }
    for (const auto& [key, text] : element.attributes) {
      if (!inner.properties.contains(key) && !key.starts_with("xmlns"))
        throw InputError(fmt::format("the macro {} has no parameter {}", cited(name), cited(key)));
    }
    expand_all(macro.children, inner, out);
  }

  std::vector<std::filesystem::path> package_paths_;
  std::map<std::string, std::string> arguments_;
  std::map<std::string, std::string> packages_;
  std::set<std::string> used_arguments_, unset_variables_;
  std::list<Element> loaded_;
  std::vector<const Element*> open_files_;
  std::map<std::string, const Element*> macros_;
  Scope global_;
  std::size_t expansions_ = 0, bytes_ = 0;
  int depth_ = 0;
};

}  // namespace

Expansion expand_xacro(const std::filesystem::path& file,
                       const std::vector<std::filesystem::path>& package_paths,
                       const std::map<std::string, std::string>& arguments, Notes& notes) {
  return Expander(package_paths, arguments).run(file, notes);
}

}  // namespace trundle::urdf
