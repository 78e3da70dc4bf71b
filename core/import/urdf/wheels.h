#pragma once

#include <optional>
#include <vector>

#include "core/import/urdf/import.h"
#include "core/import/urdf/tree.h"

namespace trundle::urdf {

struct Wheel {
  std::size_t link = 0;
  Vector centre = Vector::Zero();  ///< of the tyre
  Vector axle = Vector::UnitY();
  double radius = 0;  ///< zero if no shape gives it
  double width = 0;
  std::optional<std::size_t> swivel{};  ///< the link above it that turns about the vertical
  std::size_t rollers = 0;
  bool is_mecanum = false;
  bool is_by_shape = false;  ///< its joint is fixed, or turns about another axis than its tyre's
};

struct Caster {
  std::size_t link = 0;
  Vector centre = Vector::Zero();
  double radius = 0;  ///< zero unless it is round
};

/// What a robot stands on.
struct Footing {
  std::vector<Wheel> wheels;
  std::vector<Caster> casters;
};

/// Finds them by geometry. Names count only where shapes or joints are lacking, and to tell that a
/// wheel is a caster.
Footing find_footing(const Tree& tree, const Request& request);

bool is_named_caster(const Link& link);
/// Whether its names say that it steers, as in a description that is only for show.
bool is_named_steered(const Tree& tree, const Wheel& wheel);

/// The link that marks the floor under an axle, if there is one.
const Link* footprint_under(const Tree& tree, const Vector& axle);

/// Whether `link` is `ancestor`, or hangs from it.
bool hangs_from(const Tree& tree, std::size_t link, std::size_t ancestor);

}  // namespace trundle::urdf
