#include "core/study/format/lessons.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "core/files/built_in_studies.h"
#include "core/study/format/study_reader.h"
#include "core/study/format/toml_editing.h"
#include "core/study/format/toml_tree.h"
#include "core/study/input_error.h"
#include "core/study/motion_limits.h"
#include "core/study/names.h"

namespace trundle {
namespace {

constexpr std::size_t most_sliders = 6;

LessonSlider slider_named(std::string_view key, const Model& model) {
  constexpr std::array<std::string_view, 4> kinds{"robot", "controller", "true", "start"};
  const std::array schemas{&model.robot, &model.controller, &model.robot, &model.start};
  const std::size_t dot = key.find('.');
  const auto kind =
      static_cast<std::size_t>(std::ranges::find(kinds, key.substr(0, dot)) - kinds.begin());
  if (kind == kinds.size() || dot == std::string_view::npos) {
    throw InputError(
        fmt::format("\"{}\" must begin with robot., controller., true. or start.", key));
  }
  const std::size_t index = schemas.at(kind)->index(key.substr(dot + 1));
  return {static_cast<LessonSlider::Kind>(kind), index, (*schemas.at(kind))[index]};
}

LessonSlider read_slider(const TomlNode& entry, const Model& model) {
  const bool is_bare = entry.kind == TomlNode::Kind::text;
  const TomlNode& key = is_bare ? entry : entry.required("key");
  LessonSlider slider = key.blaming([&] { return slider_named(lower_case(key.string()), model); });
  if (is_bare) return slider;

  entry.allow_only({"key", "from", "to"});
  Span& span = slider.parameter.slider;
  span.low = entry["from"].value_or(slider.parameter, span.low);
  span.high = entry["to"].value_or(slider.parameter, span.high);
  if (span.low >= span.high) entry.fail("to must be above from");
  return slider;
}

}  // namespace

Lesson read_lesson(const TomlNode& node, const Model& model) {
  constexpr std::array<std::string_view, 12> pages{
      "run",     "linear", "bounds",      "integrators", "sweep",     "limits",
      "qualify", "search", "sensitivity", "tune",        "tolerance", "agreement"};
  constexpr Parameter order{"order", "", unit::none, 0, {0, 1e6}, {}, ""};
  node.allow_only({"title", "order", "text", "predict", "answer", "page", "sliders",
                   "linear_overlay", "may_set"});
  const auto words = [](const TomlNode& text) { return std::string(trimmed(text.string())); };

  Lesson lesson{words(node.required("title")),
                static_cast<std::size_t>(node["order"].value_or(order, 0)),
                words(node.required("text")),
                words(node["predict"]),
                words(node["answer"]),
                "run",
                {}};
  lesson.overlays_linear = node["linear_overlay"].value_or(on_off("", "", false, ""), 0) != 0;
  if (node["page"].exists()) lesson.page = lower_case(node["page"].string());
  if (std::ranges::find(pages, lesson.page) == pages.end())
    node["page"].fail(unknown_name("page", lesson.page, pages));
  if ((lesson.page == "limits" && !model.has<MotionLimits>()) ||
      (lesson.page == "agreement" && !model.has_floor()) ||
      (lesson.page == "integrators" && !model.robot.find(KeyRole::integrator)))
    node["page"].fail(fmt::format("a {} has no such page", model.name));
  for (const TomlNode& entry : node["sliders"].entries(most_sliders)) {
    const LessonSlider own = read_slider(entry, model);
    if (std::ranges::any_of(lesson.sliders, [&](const LessonSlider& other) {
          return other.kind == own.kind && other.index == own.index;
        }))
      entry.fail("this slider is given twice");
    lesson.sliders.push_back(own);
  }
  for (const TomlNode& entry : node["may_set"].entries(model.controller.size())) {
    constexpr std::string_view table = "controller.";
    std::string& key = lesson.may_set.emplace_back(lower_case(entry.string()));
    if (key.starts_with(table)) key.erase(0, table.size());
    entry.blaming([&] { return model.controller.index(key); });
  }
  if (node["may_set"].exists() && lesson.may_set.empty())
    node["may_set"].fail("needs a key; leave it out to let students set any");
  return lesson;
}

std::string without_answers(const Study& study) {
  std::string text = toml_without(study.source.text, {"lesson", "answer"});
  while (!parse_toml(text)["designs"].children.empty()) {
    const std::string name = parse_toml(text)["designs"].children.back().key;
    text = toml_without(text, {"designs", name});
  }
  return text;
}

std::vector<Study> read_built_in_lessons() {
  std::vector<Study> lessons;
  for (const auto shelf : {built_in_lessons(), built_in_studies()}) {
    for (const auto& [name, text] : shelf) {
      // Most studies have none, and take a while to read.
      if (text.find("\n[lesson]") == std::string_view::npos) continue;
      lessons.push_back(read_study({std::string(name), std::string(text), true}));
    }
  }
  std::ranges::stable_sort(lessons, {},
                           [](const Study& study) { return study.table<Lesson>().order; });
  return lessons;
}

}  // namespace trundle
