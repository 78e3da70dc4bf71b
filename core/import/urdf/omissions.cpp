#include "core/import/urdf/omissions.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/study/names.h"

namespace trundle::urdf {
namespace {

std::string attribute_or_empty(const Element* element, std::string_view key) {
  const std::string* text = element ? element->attribute(key) : nullptr;
  return text ? *text : "";
}

std::string joint_end(const Element& joint, std::string_view end) {
  return attribute_or_empty(joint.child(end), "link");
}

std::string listed_set(const std::set<std::string>& names) {
  return listed({names.begin(), names.end()});
}

/// Many are named by their packages alone.
std::string listed_includes(const std::set<std::string>& includes) {
  if (includes.size() <= 3) return listed_set(includes);
  std::set<std::string> shortened;
  for (const std::string& each : includes)
    shortened.insert(each.starts_with('/') ? each : each.substr(0, each.find('/')));
  return "includes from " + listed_set(shortened);
}

bool suggests_wheels(const std::string& name) {
  const std::string lower = lower_case(name);
  return std::ranges::any_of(words_of("wheel caster castor tyre tire axle"), [&](const auto& word) {
    return lower.find(word) != std::string::npos;
  });
}

}  // namespace

void Omissions::drop_loose_parts(Element& robot) {
  if (!first) return;
  std::set<std::string> links;
  std::map<std::string, std::vector<std::string>> children;
  for (const Element& each : robot.children) {
    if (each.name == "link") links.insert(attribute_or_empty(&each, "name"));
    if (each.name == "joint")
      children[joint_end(each, "parent")].push_back(joint_end(each, "child"));
  }
  std::vector<std::string> missing;
  for (const auto& [parent, below] : children) {
    if (!links.contains(parent)) missing.push_back(parent);
  }
  for (std::size_t i = 0; i < missing.size(); ++i) {
    for (const std::string& child : children[missing[i]]) {
      if (links.erase(child) == 0) continue;
      missing.push_back(child);
      loose_links.insert(child);
    }
  }
  std::erase_if(robot.children, [&](const Element& each) {
    if (each.name == "link") return !links.contains(attribute_or_empty(&each, "name"));
    return each.name == "joint" && !links.contains(joint_end(each, "child"));
  });
}

void Omissions::warn(Notes& notes) const {
  if (!first) return;
  std::string text = fmt::format("Not found, and left out: {}.", listed_includes(includes));
  if (!macros.empty()) text += fmt::format(" So is each call of {}.", listed_set(macros));
  if (!loose_links.empty())
    text += fmt::format(" So is what hung from the missing links: {}.", listed_set(loose_links));
  const bool may_lack_wheels = std::ranges::any_of(includes, suggests_wheels) ||
                               std::ranges::any_of(macros, suggests_wheels) ||
                               std::ranges::any_of(loose_links, suggests_wheels);
  if (may_lack_wheels) {
    text += " Wheels or casters may be missing from the study, and their mass too.";
  } else if (macros.empty() && loose_links.empty()) {
    text += " No macro from there is called, but any link there is missing, with its mass.";
  } else {
    text += " The study lacks the mass of those parts.";
  }
  if (!partial_links.empty()) {
    text += fmt::format(" Part of {} is missing, which may be its mass or its shape.",
                        listed_set(partial_links));
  }
  notes.warnings.push_back(text + " To read them, add their folder to the package path.");
}

InputError Omissions::blamed_for(const InputError& error) const {
  if (!first) return error;
  return InputError(
      fmt::format("{}. That may be for want of an include: {}", error.cause(), first->what()),
      error.key(), error.place());
}

}  // namespace trundle::urdf
