#include <algorithm>

#include "core/import/urdf/base.h"

namespace trundle::urdf {
namespace {

/// Its visuals; or its collision shapes, if it has none or one of them is missing.
std::vector<Shape> shapes_to_draw(const Link& link) {
  std::vector<Shape> drawn;
  std::vector<Shape> solid;
  std::optional<Colour> colour;
  bool lacks_one = false;
  for (const Shape& shape : link.shapes) {
    if (!colour) colour = shape.colour;
    lacks_one = lacks_one || (!shape.collides && !shape.is_known());
    if (shape.is_known()) (shape.collides ? solid : drawn).push_back(shape);
  }
  if (solid.empty() || (!drawn.empty() && !lacks_one)) return drawn;
  for (Shape& shape : solid) shape.colour = colour;
  return solid;
}

}  // namespace

std::vector<Visual> visuals_of(const Tree& tree, const Base& base) {
  std::vector<Visual> visuals;
  for (std::size_t i = 0; i < tree.size(); ++i) {
    const auto& wheels = base.all_wheels;
    auto wheel = std::ranges::find_if(
        wheels, [&](const Wheel& each) { return hangs_from(tree, i, each.link); });
    const bool spins = wheel != wheels.end();
    if (!spins) {
      wheel = std::ranges::find_if(wheels, [&](const Wheel& each) {
        return each.swivel && hangs_from(tree, i, *each.swivel);
      });
    }
    for (const Shape& shape : shapes_to_draw(tree[i])) {
      Visual visual{shape.kind,
                    shape.size,
                    shape.file,
                    shape.scale,
                    Eigen::Translation3d(-base.middle) * tree[i].pose * shape.origin,
                    shape.colour};
      if (wheel != wheels.end()) {
        visual.wheel = static_cast<std::size_t>(wheel - wheels.begin());
        visual.only_steers = !spins;
      }
      visuals.push_back(std::move(visual));
    }
  }
  return visuals;
}

}  // namespace trundle::urdf
