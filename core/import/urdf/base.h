#pragma once

#include <optional>
#include <string>

#include "core/import/urdf/facts.h"
#include "core/import/urdf/wheels.h"

namespace trundle::urdf {

/// A robot as one of the models sees it. Places are from `middle`.
struct Base {
  std::string kind;
  std::vector<Wheel> wheels{};      ///< in the model's order; the outer axles stand for all
  std::vector<Wheel> all_wheels{};  ///< likewise, with those of any middle axles
  Vector middle = Vector::Zero();   ///< on the floor, amid the wheels
  double radius = 0, track = 0, wheelbase = 0;
  Mass whole{}, chassis{};
  double wheel_mass = 0, wheel_inertia = 0;  ///< of each, on average
  std::vector<Caster> casters{};
  std::vector<std::string_view> guessed_keys{};  ///< whose figures above rest on a guess
  Facts facts{};
};

/// The turn about the vertical after which the robot drives along x, as its model does.
double facing_turn(const Tree& tree, const Footing& footing);

/// Whether they stand in level pairs, or three round a circle, and roll along x.
bool make_a_base(const std::vector<Wheel>& wheels);

/// Gives nothing if it has had to ask a question.
std::optional<Base> recognise_base(const Tree& tree, const Footing& footing, const Request& request,
                                   Notes& notes);

/// A step of that: gives a base that has been measured its masses. False if it has had to ask.
bool weigh(const Tree& tree, const Request& request, Base& base, Notes& notes);

/// Asks for the mass, and gives true, if neither the file nor the request has any to speak of.
bool ask_for_mass(double in_body, double in_wheels, const Request& request, Notes& notes);

/// The robot's shapes, and then what was recognised in it.
std::vector<Outline> outlines_of(const Tree& tree, const Base& base);

/// Nothing if only the wheels' shapes are known.
std::optional<Footprint> footprint_of(const Tree& tree, const Base& base, Notes& notes);

std::vector<Visual> visuals_of(const Tree& tree, const Base& base);

}  // namespace trundle::urdf
