#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/import/draft/draft.h"
#include "core/import/urdf/base.h"

namespace trundle::urdf {

using drafting::gravity;

/// The text of a study for an imported base.
class Draft : public drafting::Draft {
 public:
  /// Starts with the [robot] keys that every kind of base has.
  Draft(const Base& base, const Tree& tree, std::string_view robot, std::string_view opening,
        Notes& notes);

  /// Of a driven wheel: the data sheet's, or else its joint's limit if that is plausible beside
  /// `usual`.
  std::optional<double> known_torque(double usual);
  std::optional<double> known_speed();
  /// `encoder_counts`, from the data sheet or else guessed.
  void write_encoders(double usual);

  /// Adds [hardware] and [guessed], and notes what was guessed.
  std::string finish_import();

 private:
  const Base* base_;
  const Tree* tree_;
  Notes* notes_;
};

/// A whole study, with a controller, ranges, gates and scenarios to suit the robot's size.
std::string balancer_study(const Base& base, const Tree& tree, std::string_view robot,
                           Notes& notes);
std::string ground_study(const Base& base, const Tree& tree, std::string_view robot, Notes& notes);

}  // namespace trundle::urdf
