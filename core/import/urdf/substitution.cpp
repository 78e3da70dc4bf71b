#include "core/import/urdf/substitution.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/files/files.h"
#include "core/import/urdf/collections.h"
#include "core/import/urdf/yaml_value.h"

namespace trundle::urdf {
namespace {

constexpr std::size_t most_expansions = 200'000;
constexpr std::size_t most_expanded_bytes = 16'000'000;
constexpr std::size_t most_packages = 200;
constexpr std::size_t most_own_warnings = 20;

/// The length of the first piece of `text`: a bracket, an escaped "$${" or "$$(", or plain text.
/// Brackets of one kind do not nest.
std::size_t piece_length(std::string_view text) {
  const std::size_t dollars = std::min(text.find_first_not_of('$'), text.size());
  const bool opens = dollars > 0 && text.find_first_of("{(", dollars) == dollars;
  if (dollars > 1 && !opens) throw InputError("\"$$\" may only stand before { or (");
  if (dollars > 1) return dollars + 1;
  if (!opens) return std::min(text.find('$', 1), text.size());
  const char closing = text[1] == '{' ? '}' : ')';
  const std::size_t end = text.find(closing);
  if (end == std::string_view::npos)
    throw InputError(fmt::format("{} has no closing {}", cited(text), closing));
  return end + 1;
}

Value tokens_of(const std::string& text, const std::string& marks) {
  Values tokens;
  for (auto from = text.find_first_not_of(marks); from != std::string::npos;) {
    const auto to = text.find_first_of(marks, from);
    tokens.push_back(Value::of_text(text.substr(from, to - from)));
    from = text.find_first_not_of(marks, to);
  }
  return list_of(std::move(tokens));
}

}  // namespace

std::string why_absent(const std::string& name, const std::filesystem::path& file) {
  if (!name.starts_with(lost_package)) return "the file " + path_text(file) + " is not there";
  const std::string rest = name.substr(lost_package.size());
  return fmt::format(
      "the package {} is in no folder above this file; add its folder to the package path",
      cited(rest.substr(0, rest.find('/'))));
}

Scope* Scope::enter(std::string& name) {
  Scope* scope = this;
  for (auto dot = name.find('.'); dot != std::string::npos; dot = name.find('.')) {
    const std::string head = name.substr(0, dot);
    scope = scope->holder(&Scope::namespaces, head);
    if (!scope) return nullptr;
    scope = scope->namespaces.at(head);
    name.erase(0, dot + 1);
  }
  return scope;
}

void Budget::spend(std::size_t more_elements, std::size_t more_bytes) {
  elements += more_elements;
  bytes += more_bytes;
  if (elements > most_expansions || bytes > most_expanded_bytes) {
    throw InputError(
        "the file expands to over 200,000 elements or 16 MB; look for a runaway macro");
  }
}

std::string own_message(std::string_view text) {
  return fmt::format("\"{:.500}\"", fmt::format("{}", fmt::join(words_of(text), " ")));
}

Substituter::Substituter(std::vector<std::filesystem::path> package_paths,
                         std::map<std::string, std::string> arguments,
                         const std::vector<const Element*>& open_files, Budget& budget)
    : package_paths_(std::move(package_paths)),
      given_(arguments),
      arguments_(std::move(arguments)),
      open_files_(&open_files),
      budget_(&budget) {}

std::optional<Value> Substituter::value_of(std::string name, Scope& scope) {
  const std::string path = name;
  Scope* holder = scope.enter(name);
  while (holder && !holder->properties.contains(name)) {
    if (holder->namespaces.contains(name)) return Value{Value::Type::name, 0, path};
    holder = holder->caller;
  }
  if (!holder) return std::nullopt;
  Property& property = holder->properties.at(name);
  if (property.definition) {
    if (property.is_being_evaluated)
      throw InputError(fmt::format("the property {} is defined by itself", cited(name)));
    property.is_being_evaluated = true;
    try {
      placed_at(*property.definition,
                [&] { property = {substitute(property.value.text, *holder).typed()}; });
    } catch (const InputError&) {
      property.is_being_evaluated = false;  // it may be asked for again
      throw;
    }
  }
  budget_->spend(0, property.value.text.size() + property.value.weight());
  return property.value;
}

Value Substituter::substitute(std::string_view text, Scope& scope) {
  budget_->spend(0, text.size());
  std::string result;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view piece = rest.substr(0, piece_length(rest));
    rest.remove_prefix(piece.size());
    if (piece.starts_with("${") || piece.starts_with("$(")) {
      Value value = bracket(piece, scope);
      if (piece.size() == text.size()) return value;
      result += value.printed();
    } else {
      result += piece.substr(piece.starts_with("$$") ? 1 : 0);
    }
    if (result.size() > longest_text) throw InputError("the text grows too long");
  }
  return Value::of_text(result);
}

/// One whole "${…}" or "$(…)".
Value Substituter::bracket(std::string_view text, Scope& scope) {
  const Nesting nesting(budget_->depth);
  const std::string inner = substitute(text.substr(2, text.size() - 3), scope).printed();
  if (text[1] == '(') {
    std::string result = substitution(words_of(inner));
    if (inner.find_first_of("$()") != std::string::npos || result.find("$(") != std::string::npos)
      throw InputError(unsupported("one $(…) inside another, as in " + cited(text)));
    return Value::of_text(std::move(result));
  }
  try {
    return evaluate(inner, {[&](const std::string& name) { return value_of(name, scope); },
                            [&](std::string_view name, const Values& given) {
                              return own_function(name, given);
                            },
                            [&](std::size_t work) { budget_->spend(0, work); }, &budget_->depth});
  } catch (const InputError& error) {
    if (!error.place().empty()) throw;
    throw InputError(fmt::format("in {}: {}", cited(text), error.cause()));
  }
}

std::optional<Value> Substituter::own_function(std::string_view name, const Values& given) {
  const bool warns = name == "xacro.warning" || name == "xacro.error";
  if (warns || name == "xacro.fatal" || name == "xacro.message" || name == "xacro.print_location") {
    std::string message;
    for (const Value& each : given) message += each.printed().substr(0, 500) + ' ';
    if (name == "xacro.fatal") throw Halt(message);
    if (warns && warnings_.size() < most_own_warnings) warnings_.insert(own_message(message));
    return Value{};
  }
  if (name == "xacro.tokenize" && (given.size() == 1 || given.size() == 2))
    return tokens_of(given[0].as_text(), given.size() == 2 ? given[1].as_text() : ",; ");
  if (given.size() != 1) return std::nullopt;
  if (name == "xacro.arg") return Value::of_text(substitution({"arg", given[0].as_text()}));
  if (name.starts_with("xacro.")) name.remove_prefix(name.find('.') + 1);
  if (name == "load_yaml") return load_yaml(given[0].as_text());
  if (name == "abs_filename") return Value::of_text(path_text(path_of(given[0].as_text())));
  if (name != "dotify") return std::nullopt;
  Value dotted = called("dict", given);
  dotted.items->is_dotted = true;
  return dotted;
}

std::filesystem::path Substituter::path_of(const std::string& name) const {
  return open_files_->back()->file->parent_path() / path_from(name);
}

Value Substituter::load_yaml(const std::string& name) {
  const auto file = path_of(name);
  std::error_code absent;
  if (!is_regular_file(file, absent)) throw InputError(why_absent(name, file));
  budget_->spend(10, 4 * file_size(file, absent));
  if (std::ranges::find(yaml_files_, file) == yaml_files_.end()) yaml_files_.push_back(file);
  return read_yaml(file);
}

std::string Substituter::substitution(const std::vector<std::string>& words) {
  const std::string command = words.empty() ? "" : words[0];
  const auto& file = *open_files_->back()->file;
  if (command == "dirname") return path_text(absolute(file).parent_path());
  if (words.size() == 2 && command == "find") return package(words[1], file);
  if (command == "optenv" ? words.size() < 2
                          : words.size() != 2 || (command != "arg" && command != "env"))
    throw InputError(unsupported(cited(fmt::format("$({})", fmt::join(words, " ")))));
  // The environment is never read, so that a file gives the same study on every machine.
  used_arguments_.insert(words[1]);
  const auto& known = command == "arg" ? arguments_ : given_;
  if (const auto found = known.find(words[1]); found != known.end()) {
    budget_->spend(0, found->second.size());
    return found->second;
  }
  if (command != "optenv") {
    throw InputError(fmt::format("{} has no value; give it one as an argument, {}=VALUE",
                                 cited(words[1]), words[1]));
  }
  unset_variables_.insert(words[1]);
  return fmt::format("{}", fmt::join(words.begin() + 2, words.end(), " "));
}

std::string Substituter::package(const std::string& name, const std::filesystem::path& file) {
  if (!packages_.contains(name)) {
    if (packages_.size() == most_packages) throw InputError("over 200 packages are named");
    auto folder = find_package(name, *open_files_->front()->file, package_paths_);
    if (!folder) folder = find_package(name, file, {});
    packages_[name] = folder ? path_text(*folder) : std::string(lost_package) + name;
  }
  return packages_.at(name);
}

void Substituter::declare_argument(const Element& element, Scope& scope) {
  const std::string& name = element.required("name");
  used_arguments_.insert(name);
  const std::string& usual = element.required("default");
  if (!arguments_.contains(name)) arguments_.emplace(name, substitute(usual, scope).printed());
}

std::map<std::string, std::string> Substituter::arguments_used(Notes& notes) const {
  std::map<std::string, std::string> used;
  for (const auto& [name, value] : arguments_) {
    if (used_arguments_.contains(name)) {
      used[name] = value;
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
  for (const std::string& warning : warnings_)
    notes.warnings.push_back(fmt::format("The file itself warns: {}.", warning));
  return used;
}

}  // namespace trundle::urdf
