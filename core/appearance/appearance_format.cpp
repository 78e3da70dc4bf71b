#include "core/appearance/appearance_format.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/study/format/toml_editing.h"

namespace trundle {
namespace {

using Kind = DrawnShape::Kind;
using Triple = DrawnShape::Triple;

constexpr std::size_t longest_mesh_name = 4096;
constexpr Parameter drawn_place{"", "", unit::m, 0, {-100, 100}, {}, ""};
constexpr Parameter drawn_length{"", "", unit::m, 0, {0, 100}, {}, ""};
constexpr Parameter drawn_angle{"", "", unit::rad, 0, {-7, 7}, {}, ""};
constexpr Parameter drawn_scale{"", "", unit::none, 1, {-1e4, 1e4}, {}, ""};
constexpr std::array<std::string_view, 4> kind_keys{"box", "cylinder", "sphere", "mesh"};

template <std::size_t Count>
std::array<double, Count> numbers_of(const TomlNode& node, const Parameter& parameter,
                                     std::string_view form) {
  if (node.kind != TomlNode::Kind::array || node.children.size() != Count)
    node.fail(fmt::format("must be {}", form));
  std::array<double, Count> numbers{};
  for (std::size_t i = 0; i < Count; ++i) numbers.at(i) = node.children[i].value(parameter);
  return numbers;
}

std::uint32_t read_colour(const TomlNode& node) {
  const std::string& text = node.string();
  std::uint32_t colour = 0;
  const char* const end = text.data() + text.size();
  if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, colour, 16).ptr != end)
    node.fail("must be red, green and blue in hexadecimal, such as \"#3d8fd6\"");
  return colour;
}

/// With only its kind and its size.
DrawnShape read_form(const TomlNode& node) {
  const auto is_given = [&](std::string_view key) { return node[key].exists(); };
  if (std::ranges::count_if(kind_keys, is_given) != 1)
    node.fail("must have one of box, cylinder, sphere and mesh");
  if (is_given("scale") && !is_given("mesh")) node["scale"].fail("is only for a mesh");
  if (is_given("box"))
    return {.size = numbers_of<3>(node["box"], drawn_length, "[length, width, height]")};
  if (is_given("cylinder")) {
    const auto [radius, length] = numbers_of<2>(node["cylinder"], drawn_length, "[radius, length]");
    return {.kind = Kind::cylinder, .size = {2 * radius, 2 * radius, length}};
  }
  if (is_given("sphere")) {
    const double width = 2 * node["sphere"].value(drawn_length);
    return {.kind = Kind::sphere, .size = {width, width, width}};
  }
  DrawnShape shape{.kind = Kind::mesh, .mesh = node["mesh"].string()};
  if (shape.mesh.empty() || shape.mesh.size() > longest_mesh_name)
    node["mesh"].fail("must be the name of a file");
  if (is_given("scale")) shape.size = numbers_of<3>(node["scale"], drawn_scale, "[x, y, z]");
  return shape;
}

DrawnShape read_shape(const TomlNode& node) {
  node.allow_only({"box", "cylinder", "sphere", "mesh", "scale", "at", "rpy", "colour",
                   "rolls_about", "steers_about"});
  DrawnShape shape = read_form(node);
  if (node["at"].exists()) shape.at = numbers_of<3>(node["at"], drawn_place, "[x, y, z]");
  if (node["rpy"].exists())
    shape.rpy = numbers_of<3>(node["rpy"], drawn_angle, "[roll, pitch, yaw]");
  if (node["colour"].exists()) shape.colour = read_colour(node["colour"]);
  shape.rolls = !node["steers_about"].exists();
  if (!shape.rolls && node["rolls_about"].exists())
    node["steers_about"].fail("cannot go with rolls_about, which steers too");
  if (const TomlNode& hub = node[shape.rolls ? "rolls_about" : "steers_about"]; hub.exists())
    shape.hub = numbers_of<3>(hub, drawn_place, "[x, y, z]");
  return shape;
}

void read_appearance(const TomlNode& node, Study& study) {
  node.allow_only({"shapes"});
  Appearance appearance;
  for (const TomlNode& entry : node["shapes"].entries(most_drawn_shapes))
    appearance.shapes.push_back(read_shape(entry));
  study.tables.put(std::move(appearance));
}

bool is_writable(const DrawnShape& shape) {
  const auto fits = [](const Triple& triple, const Parameter& parameter) {
    return std::ranges::all_of(triple, [&](double each) { return parameter.valid.contains(each); });
  };
  return fits(shape.size, shape.kind == Kind::mesh ? drawn_scale : drawn_length) &&
         fits(shape.at, drawn_place) && fits(shape.rpy, drawn_angle) &&
         fits(shape.hub.value_or(Triple{}), drawn_place) &&
         shape.mesh.size() <= longest_mesh_name && is_toml_value(toml_string(shape.mesh));
}

/// To a hundredth of a millimetre, or of a milliradian.
Triple tidied(Triple triple) {
  for (double& each : triple) each = std::round(each * 1e5) / 1e5 + 0.0;  // and never -0
  return triple;
}

std::string shape_text(const DrawnShape& shape) {
  std::vector<std::string> items;
  const auto list = [&](std::string_view key, const auto& numbers) {
    items.push_back(fmt::format("{} = [{:g}]", key, fmt::join(numbers, ", ")));
  };
  if (shape.kind == Kind::box) list("box", shape.size);
  if (shape.kind == Kind::cylinder) list("cylinder", std::array{shape.size[0] / 2, shape.size[2]});
  if (shape.kind == Kind::sphere) items.push_back(fmt::format("sphere = {:g}", shape.size[0] / 2));
  if (shape.kind == Kind::mesh) {
    items.push_back("mesh = " + toml_string(shape.mesh));
    if (shape.size != Triple{1, 1, 1}) list("scale", shape.size);
  }
  if (tidied(shape.at) != Triple{}) list("at", tidied(shape.at));
  if (tidied(shape.rpy) != Triple{}) list("rpy", tidied(shape.rpy));
  if (shape.colour) items.push_back(fmt::format("colour = \"#{:06x}\"", *shape.colour));
  if (shape.hub) list(shape.rolls ? "rolls_about" : "steers_about", tidied(*shape.hub));
  return fmt::format("  {{ {} }},\n", fmt::join(items, ", "));
}

}  // namespace

constinit const AnalysisTable stored_appearance{"appearance", read_appearance};

std::string appearance_text(const Appearance& appearance) {
  std::string lines;
  std::size_t count = 0;
  for (const DrawnShape& shape : appearance.shapes) {
    if (is_writable(shape) && ++count <= most_drawn_shapes) lines += shape_text(shape);
  }
  if (lines.empty()) return {};
  return "\n# What the 3D view draws. It changes no result.\n[appearance]\nshapes = [\n" + lines +
         "]\n";
}

}  // namespace trundle
