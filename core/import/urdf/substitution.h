#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/import/urdf/expression.h"
#include "core/import/urdf/notes.h"
#include "core/import/urdf/xml.h"
#include "core/study/input_error.h"

// The text of a xacro file: its properties, its arguments and what "${…}" and "$(…)" stand for.
namespace trundle::urdf {

/// The folder that `$(find NAME)` stands for: one on or below `package_paths`, or else above `file`
/// or in its workspace.
std::optional<std::filesystem::path> find_package(
    const std::string& name, const std::filesystem::path& file,
    const std::vector<std::filesystem::path>& package_paths);
/// What a package that is not found expands to. That matters only if a file is included from it.
inline constexpr std::string_view lost_package = "package://";
/// Why a file that a description names cannot be read: its package is lost, or it is not there.
std::string why_absent(const std::string& name, const std::filesystem::path& file);

struct Property {
  Value value{};
  const Element* definition = nullptr;  ///< while `value` is text to evaluate at its first use
  bool is_being_evaluated = false;
};

/// What the file itself, one call of a macro, or an include with a namespace defines. Each kind has
/// names of its own.
struct Scope {
  Scope* caller = nullptr;
  std::map<std::string, Property> properties{};
  std::map<std::string, const Element*> blocks{};  ///< "*name" is whole, "**name" its content
  std::map<std::string, const Element*> macros{};
  std::map<std::string, Scope*> namespaces{};
  bool is_namespace = false;

  /// Takes the namespaces off the front of a name such as "kit.wheel", and gives the last of them.
  /// Null if there is no such namespace.
  Scope* enter(std::string& name);

  /// The nearest scope that has that name among its `kind`, or null.
  template <class Table>
  Scope* holder(Table Scope::*kind, const std::string& name) {
    Scope* scope = this;
    while (scope && !(scope->*kind).contains(name)) scope = scope->caller;
    return scope;
  }
};

/// The work that one file has taken so far.
struct Budget {
  std::size_t elements = 0, bytes = 0;
  int depth = 0;

  /// Throws InputError past what any real file takes.
  void spend(std::size_t more_elements, std::size_t more_bytes);
};

/// Gives any error that has no place yet that of `element`.
template <class Work>
void placed_at(const Element& element, Work work) {
  try {
    work();
  } catch (const InputError& error) {
    if (!error.place().empty()) throw;
    element.fail(error.cause());
  }
}

/// A message of the file's own, on one line.
std::string own_message(std::string_view text);

/// Whatever reads text throws InputError if it is at fault, or Halt.
class Substituter {
 public:
  /// `open_files` runs from the user's file to the one being read. It and `budget` must outlive
  /// this.
  Substituter(std::vector<std::filesystem::path> package_paths,
              std::map<std::string, std::string> arguments,
              const std::vector<const Element*>& open_files, Budget& budget);

  Value substitute(std::string_view text, Scope& scope);
  std::optional<Value> value_of(std::string name, Scope& scope);
  /// As the file that is being read means it.
  std::filesystem::path path_of(const std::string& name) const;
  const std::vector<std::filesystem::path>& yaml_files() const { return yaml_files_; }

  void declare_argument(const Element& element, Scope& scope);
  /// Notes those that were given in vain, the environment variables that were not given, and the
  /// file's own warnings.
  std::map<std::string, std::string> arguments_used(Notes& notes) const;

 private:
  Value bracket(std::string_view text, Scope& scope);
  std::optional<Value> own_function(std::string_view name, const std::vector<Value>& given);
  Value load_yaml(const std::string& name);
  std::string substitution(const std::vector<std::string>& words);
  std::string package(const std::string& name, const std::filesystem::path& file);

  std::vector<std::filesystem::path> package_paths_;
  std::map<std::string, std::string> given_;      // which also stand for the environment
  std::map<std::string, std::string> arguments_;  // those, and the file's defaults
  const std::vector<const Element*>* open_files_;
  Budget* budget_;
  std::map<std::string, std::string> packages_;
  std::vector<std::filesystem::path> yaml_files_;
  std::set<std::string> used_arguments_, unset_variables_, warnings_;
};

}  // namespace trundle::urdf
