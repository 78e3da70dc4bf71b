#include "core/import/urdf/xacro.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <list>
#include <utility>

#include "core/files/files.h"
#include "core/import/urdf/macro_parameters.h"
#include "core/import/urdf/substitution.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle::urdf {
namespace {

constexpr std::size_t most_files = 200;
constexpr std::string_view xacro_prefix = "xacro:";
/// Stands for unused text that could not be evaluated, and fails again if it is put to use.
constexpr std::string_view unreadable = "${?}";

/// Nothing in these reaches the study.
bool is_unused(std::string_view tag) {
  return tag == "gazebo" || tag == "ros2_control" || tag == "transmission" || tag == "material";
}

/// Whether expanding it could change what the rest of the file means.
bool may_define(const Element& element) {
  const std::string& name = element.name;
  if (name.starts_with(xacro_prefix) && name != "xacro:if" && name != "xacro:unless" &&
      name != "xacro:attribute" && name != "xacro:element")
    return true;
  return std::ranges::any_of(element.children, may_define);
}

/// Gives a variable a value while it lives.
template <class T>
class Temporarily {
 public:
  Temporarily(T& variable, T value)
      : variable_(&variable), before_(std::exchange(variable, std::move(value))) {}
  ~Temporarily() { *variable_ = std::move(before_); }
  Temporarily(const Temporarily&) = delete;
  Temporarily& operator=(const Temporarily&) = delete;

 private:
  T* variable_;
  T before_;
};

/// In order of name. Only the last part of the path may hold wildcards.
std::vector<std::filesystem::path> files_matching(const std::filesystem::path& pattern) {
  std::vector<std::filesystem::path> files;
  std::error_code absent;
  const std::string wanted = path_text(pattern.filename());
  for (std::filesystem::directory_iterator each(absolute(pattern).parent_path(), absent), end;
       each != end; each.increment(absent)) {
    const auto name = each->path().filename();
    if (fnmatch(wanted.c_str(), path_text(name).c_str(), FNM_PERIOD) == 0)
      files.push_back(pattern.parent_path() / name);
  }
  std::ranges::sort(files);
  return files;
}

class Expander {
 public:
  Expander(std::vector<std::filesystem::path> package_paths,
           std::map<std::string, std::string> arguments)
      : text_(std::move(package_paths), std::move(arguments), open_files_, budget_) {}

  Expansion run(const std::filesystem::path& file, Notes& notes) {
    const Element& source = load(file);
    open_files_.push_back(&source);
    Element root{source.name, source.file, source.line};
    try {
      expand_all(source.children, global_, root.children);
      for (const char* key : {"name", "version"}) {
        if (const std::string* text = source.attribute(key))
          placed_at(source,
                    [&] { root.attributes[key] = text_.substitute(*text, global_).printed(); });
      }
    } catch (const Halt& halt) {
      latest_.fail("the file stops itself here: " + own_message(halt.what()));
    } catch (const InputError& error) {
      throw omissions_.blamed_for(error);
    }
    omissions_.drop_loose_parts(root);
    omissions_.warn(notes);

    Expansion result{std::move(root), {}, {}, omissions_};
    for (const Element& each : loaded_) result.files.push_back(*each.file);
    result.files.insert(result.files.end(), text_.yaml_files().begin(), text_.yaml_files().end());
    result.arguments = text_.arguments_used(notes);
    return result;
  }

 private:
  const Element& load(const std::filesystem::path& file) {
    std::error_code absent;
    for (const Element& each : loaded_) {
      if (equivalent(*each.file, file, absent)) return each;
    }
    if (loaded_.size() == most_files) throw InputError("over 200 files are included");
    loaded_.push_back(read_xml(file));
    budget_.spend(0, file_size(file, absent));
    return loaded_.back();
  }

  void expand_all(const std::vector<Element>& elements, Scope& scope, std::vector<Element>& out) {
    const Nesting nesting(budget_.depth);
    for (const Element& element : elements)
      placed_at(element, [&] { expand(element, scope, out); });
  }

  void expand(const Element& element, Scope& scope, std::vector<Element>& out) {
    budget_.spend(1, element.name.size());
    latest_.file = element.file;
    latest_.line = element.line;
    if (!element.name.starts_with(xacro_prefix)) {
      copy(element.name, element, scope, out);
      return;
    }
    try {
      obey(element, scope, out);
    } catch (const InputError&) {
      if (unused_depth_ == 0 || may_define(element)) throw;
      out.push_back({std::string(text_element),
                     element.file,
                     element.line,
                     {{"value", std::string(unreadable)}}});
    }
  }

  /// Unused text is evaluated too, since it may stop the file, or fix a property's value.
  std::string tolerated(const std::string& text, Scope& scope) {
    try {
      return text_.substitute(text, scope).printed();
    } catch (const InputError&) {
      budget_.spend(1, 0);
      return std::string(unreadable);
    }
  }

  void copy(const std::string& name, const Element& element, Scope& scope,
            std::vector<Element>& out) {
    std::optional<Nesting> unused;
    if (is_unused(name)) unused.emplace(unused_depth_);
    Element result{name, element.file, element.line};
    for (const auto& [key, text] : element.attributes) {
      budget_.spend(0, key.size() + sizeof(std::string));
      if (key.starts_with(xacro_prefix)) continue;
      result.attributes[key] =
          unused_depth_ > 0 ? tolerated(text, scope) : text_.substitute(text, scope).printed();
    }
    if (name == "link") result.macro = macro_.substr(0, 200);
    {
      const Temporarily<Element*> inside(parent_, &result);
      const Temporarily<const Element*> written(written_parent_, &element);
      expand_all(element.children, scope, result.children);
    }
    if (element.name != text_element || result.required("value").find('$') != std::string::npos)
      out.push_back(std::move(result));
  }

  /// Xacro evaluates the attributes of a macro, or of an included file, and then drops them.
  void expand_content(const Element& element, Scope& scope, std::vector<Element>& out) {
    for (const auto& [key, text] : element.attributes) tolerated(text, scope);
    expand_all(element.children, scope, out);
  }

  bool flag(const Element& element, std::string_view key, bool usual, Scope& scope) {
    const std::string* text = element.attribute(key);
    return text && !text->empty() ? text_.substitute(*text, scope).as_condition() : usual;
  }

  void obey(const Element& element, Scope& scope, std::vector<Element>& out) {
    const std::string tag = element.name.substr(xacro_prefix.size());
    if (tag == "property") {
      define_property(element, scope);
    } else if (tag == "macro") {
      const std::string& name = element.required("name");
      if (name == "call" || name.find('.') != std::string::npos)
        throw InputError(fmt::format("a macro cannot be named {}", cited(name)));
      scope.macros[name.substr(name.starts_with(xacro_prefix) ? xacro_prefix.size() : 0)] =
          &element;
    } else if (tag == "arg") {
      text_.declare_argument(element, scope);
    } else if (tag == "include") {
      include(element, scope, out);
    } else if (tag == "if" || tag == "unless") {
      if (text_.substitute(element.required("value"), scope).as_condition() == (tag == "if"))
        expand_all(element.children, scope, out);
    } else if (tag == "insert_block") {
      insert_block(element.required("name"), scope, out);
    } else if (tag == "element" || tag == "call") {
      expand_named(element, tag == "call", scope, out);
    } else if (tag == "attribute") {
      add_attribute(element, scope);
    } else {
      call(tag, element, scope, out);
    }
  }

  /// An element, or a call, whose name is worked out.
  void expand_named(const Element& element, bool is_call, Scope& scope, std::vector<Element>& out) {
    const std::string key = is_call ? "macro" : "xacro:name";
    const std::string name = text_.substitute(element.required(key), scope).printed();
    if (name.empty()) throw InputError(fmt::format("<{}> has an empty name", element.name));
    if (is_call) {
      call(name, element, scope, out);
    } else {
      copy(name, element, scope, out);
    }
  }

  void add_attribute(const Element& element, Scope& scope) {
    const auto is_it = [&](const Element& each) { return &each == &element; };
    if (!written_parent_ || std::ranges::none_of(written_parent_->children, is_it))
      throw InputError(unsupported("<xacro:attribute>, but directly inside its element"));
    budget_.spend(0, written_parent_->children.size());
    const std::string name = text_.substitute(element.required("name"), scope).printed();
    parent_->attributes[name] = text_.substitute(element.required("value"), scope).printed();
  }

  /// Null if the property stays in `scope`.
  Scope* outer_home(const Element& property, Scope& scope) {
    const std::string* reach = property.attribute("scope");
    if (reach && *reach == "global") return &global_;
    if (!reach || *reach != "parent") return nullptr;
    if (!scope.caller) throw InputError("scope=\"parent\" means nothing outside a macro");
    Scope* parent = scope.caller;
    while (!scope.is_namespace && parent->is_namespace) parent = parent->caller;
    return parent;
  }

  void define_property(const Element& element, Scope& scope) {
    const std::string name = text_.substitute(element.required("name"), scope).printed();
    if (!is_identifier(name))
      throw InputError(fmt::format("a property cannot be named {}", cited(name)));
    const std::string* text = element.attribute("value");
    const std::string* usual = element.attribute("default");
    const bool removes = flag(element, "remove", false, scope);
    if ((text && usual) || (removes && (text || usual)))
      throw InputError("a property takes only one of value, default and remove");
    const bool is_known = scope.holder(&Scope::properties, name) != nullptr || is_predefined(name);
    if (removes && is_known) {
      for (Scope* each = &scope; each; each = each->caller) each->properties.erase(name);
      return;
    }
    if (usual && is_known) return;
    if (usual) text = usual;
    Scope* outer = outer_home(element, scope);
    Scope& home = outer ? *outer : scope;
    const bool is_lazy = flag(element, "lazy_eval", true, scope) && outer == nullptr;
    if (!text) {
      home.blocks["**" + name] = &element;
      return;
    }
    budget_.spend(0, text->size());
    // A lazy value is typed now and again when it is evaluated, so that "'5'" ends as a number.
    const Value value = (is_lazy ? Value::of_text(*text) : text_.substitute(*text, scope)).typed();
    home.properties[name] = {value,
                             is_lazy && value.type == Value::Type::text ? &element : nullptr};
  }

  void include(const Element& element, Scope& scope, std::vector<Element>& out) {
    const std::string name = text_.substitute(element.required("filename"), scope).printed();
    Scope* home = &scope;
    if (const std::string* space = element.attribute("ns"); space && !space->empty()) {
      home = &namespaces_.emplace_back(Scope{.caller = &scope, .is_namespace = true});
      scope.namespaces[text_.substitute(*space, scope).printed()] = home;
    }
    const std::string* optional = element.attribute("optional");
    const bool is_optional = optional != nullptr && Value::of_text(*optional).as_condition();
    // Within a macro too, a path starts from the file that is being read.
    const auto file = text_.path_of(name);
    const bool is_lost = name.starts_with(lost_package);
    std::error_code absent;
    std::vector files{file};
    if (!is_regular_file(file, absent)) {
      budget_.spend(100, 0);  // for the file system's work
      const bool is_pattern = !is_lost && name.find_first_of("*?[") != std::string::npos;
      if (is_pattern && !is_directory(absolute(file).parent_path(), absent) &&
          path_text(path_from(name).parent_path()).find_first_of("*?[") != std::string::npos)
        throw InputError(unsupported("wildcards in the folders of an include"));
      files = is_pattern ? files_matching(file) : decltype(files){};
    }
    if (files.empty() && (is_lost || !is_optional)) omit_include(element, name, file);
    for (const auto& each : files) include_file(each, *home, out);
  }

  void omit_include(const Element& element, const std::string& name,
                    const std::filesystem::path& file) {
    const bool is_lost = name.starts_with(lost_package);
    omissions_.includes.insert(is_lost ? name.substr(lost_package.size()) : path_text(file));
    if (omissions_.first) return;
    omissions_.first.emplace(why_absent(name, file), "",
                             fmt::format("{}, line {}", path_text(*element.file), element.line));
  }

  /// A macro that is not defined may be one that a missing include holds.
  void omit_call(const std::string& name) {
    if (!omissions_.first)
      throw InputError(fmt::format("no macro {} is defined before this line", cited(name)));
    if (unused_depth_ > 0 || (parent_ && parent_->name == "visual")) return;
    if (parent_ && parent_->name != "link") {
      throw InputError(fmt::format("this <{}> needs the macro {}, which is not defined",
                                   parent_->name, cited(name)));
    }
    omissions_.macros.insert(name);
    if (parent_ && parent_->attribute("name"))
      omissions_.partial_links.insert(parent_->required("name"));
  }

  void include_file(const std::filesystem::path& file, Scope& scope, std::vector<Element>& out) {
    budget_.spend(10 * loaded_.size(), 0);  // for the file system's work
    const Element& source = load(file);
    if (std::ranges::find(open_files_, &source) != open_files_.end())
      throw InputError("the includes form a loop, back to " + path_text(*source.file));
    open_files_.push_back(&source);
    expand_content(source, scope, out);
    open_files_.pop_back();
  }

  /// A macro's block was expanded at the call, and is expanded again here.
  void insert_block(const std::string& name, Scope& scope, std::vector<Element>& out) {
    if (const Scope* many = scope.holder(&Scope::blocks, "**" + name)) {
      expand_all(many->blocks.at("**" + name)->children, scope, out);
    } else if (const Scope* one = scope.holder(&Scope::blocks, "*" + name)) {
      expand(*one->blocks.at("*" + name), scope, out);
    } else {
      throw InputError(fmt::format("there is no block {}", cited(name)));
    }
  }

  Value default_value(const MacroParameter& parameter, const Element& call, Scope& caller,
                      Scope& home) {
    const std::string& name = parameter.name;
    if (parameter.inherits) {
      if (auto inherited = text_.value_of(name, caller)) return *inherited;
      if (auto inherited = text_.value_of(name, home)) return *inherited;
      if (auto constant = constant_named(name)) return *constant;
      if (is_predefined(name))
        throw InputError(
            fmt::format("{} would inherit Python's function of that name", cited(name)));
    }
    if (!parameter.usual.empty()) return text_.substitute(parameter.usual, home);
    if (parameter.inherits) throw InputError(cited(name) + " has no value to inherit");
    throw InputError(fmt::format("<{}> needs the parameter {}", call.name, cited(name)));
  }

  static void bind_blocks(const std::vector<MacroParameter>& parameters,
                          std::vector<Element>& given, Scope& inner) {
    std::erase_if(given, [](const Element& each) { return each.name == text_element; });
    auto next = given.begin();
    for (const MacroParameter& parameter : parameters) {
      if (!parameter.name.starts_with('*')) continue;
      if (next == given.end())
        throw InputError(fmt::format("the block {} is missing", cited(parameter.name)));
      inner.blocks[parameter.name] = &*next++;
    }
    if (next != given.end())
      throw InputError(fmt::format("the macro has no block parameter for <{}>", next->name));
  }

  void call(const std::string& name, const Element& element, Scope& scope,
            std::vector<Element>& out) {
    std::string own_name = name;
    Scope* home = scope.enter(own_name);
    const Scope* holder = home ? home->holder(&Scope::macros, own_name) : nullptr;
    if (!holder) {
      omit_call(name);
      return;
    }
    const Element& macro = *holder->macros.at(own_name);
    const std::string* list = macro.attribute("params");
    budget_.spend(0, list ? 4 * list->size() : 0);
    const auto parameters = macro_parameters(list ? std::string_view(*list) : "");
    Scope inner{home};
    for (const auto& [key, text] : element.attributes) {
      budget_.spend(0, parameters.size());
      if (key == "macro" && element.name == "xacro:call") continue;
      if (std::ranges::find(parameters, key, &MacroParameter::name) == parameters.end())
        throw InputError(fmt::format("the macro {} has no parameter {}", cited(name), cited(key)));
      inner.properties[key] = {text_.substitute(text, scope).typed()};
    }
    std::vector<Element> blocks;
    expand_all(element.children, scope, blocks);
    bind_blocks(parameters, blocks, inner);
    for (const MacroParameter& parameter : parameters) {
      if (!parameter.name.starts_with('*') && !element.attribute(parameter.name))
        inner.properties[parameter.name] = {
            default_value(parameter, element, scope, *home).typed()};
    }
    const Temporarily<std::string> calling(macro_, own_name);
    expand_content(macro, inner, out);
  }

  std::list<Element> loaded_;
  std::vector<const Element*> open_files_;
  std::list<Scope> namespaces_;
  Omissions omissions_;
  Element* parent_ = nullptr;                // the element that is being filled
  const Element* written_parent_ = nullptr;  // the same, as the file has it
  std::string macro_;                        // the innermost that is being expanded
  Element latest_;                           // only its place
  int unused_depth_ = 0;
  Scope global_;
  Budget budget_;
  Substituter text_;
};

}  // namespace

Expansion expand_xacro(const std::filesystem::path& file,
                       const std::vector<std::filesystem::path>& package_paths,
                       const std::map<std::string, std::string>& arguments, Notes& notes) {
  return Expander(package_paths, arguments).run(file, notes);
}

}  // namespace trundle::urdf
