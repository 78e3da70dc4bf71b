#include <algorithm>

#include "core/import/urdf/base.h"

namespace trundle::urdf {
namespace {

void weigh_wheels(const std::vector<Mass>& masses, const Tree& tree, Base& base, Notes& notes) {
  std::vector<std::string> askew;
  for (std::size_t i = 0; i < masses.size(); ++i) {
    const Vector& axle = base.wheels[i].axle;
    const double spin = axle.dot(masses[i].inertia * axle);
    base.wheel_mass += masses[i].kg / static_cast<double>(masses.size());
    base.wheel_inertia += spin / static_cast<double>(masses.size());
    base.whole += masses[i];
    // A wheel is alike in every direction across its axle.
    const Vector across = axle.cross(Vector::UnitZ());
    if (masses[i].inertia(2, 2) > 1.3 * across.dot(masses[i].inertia * across) ||
        across.dot(masses[i].inertia * across) > 1.3 * masses[i].inertia(2, 2))
      askew.push_back(tree[base.wheels[i].link].name);
  }
  if (!askew.empty()) {
    notes.warnings.push_back("The inertia of " + listed(askew) +
                             " is not symmetric about the axle; its axes may be mixed up.");
  }
}

}  // namespace

bool ask_for_mass(double in_body, double in_wheels, const Request& request, Notes& notes) {
  if (in_body > 0.02 * in_wheels || request.mass.value_or(0) > 1.1 * in_wheels) return false;
  notes.questions.push_back(
      {Question::Topic::mass, "What does the whole robot weigh? The file gives its body no mass."});
  return true;
}

bool weigh(const Tree& tree, const Request& request, Base& base, Notes& notes) {
  std::vector<Mass> wheels(base.wheels.size());
  std::vector<std::string> weightless;
  for (std::size_t i = 0; i < tree.size(); ++i) {
    if (!tree[i].mass) {
      weightless.push_back(tree[i].name);
      continue;
    }
    const auto wheel = std::ranges::find_if(
        base.wheels, [&](const Wheel& each) { return hangs_from(tree, i, each.link); });
    Mass& part = wheel == base.wheels.end()
                     ? base.chassis
                     : wheels[static_cast<std::size_t>(wheel - base.wheels.begin())];
    part += tree[i].mass->moved(Eigen::Translation3d(-base.middle) * tree[i].pose);
  }
  weigh_wheels(wheels, tree, base, notes);
  if (!weightless.empty())
    notes.guessed.push_back("Links with no <inertial> weigh nothing: " + listed(weightless) + ".");

  const Vector box(std::max(base.track, base.wheelbase), base.track, base.track / 2);
  const auto guess_inertia = [&] {
    base.guessed_keys.insert(base.guessed_keys.end(),
                             {"yaw_inertia", "tilt_inertia_ratio", "inertia_length",
                              "inertia_height", "yaw_inertia_ratio"});
  };
  if (base.chassis.kg <= 0.02 * base.whole.kg) {
    if (ask_for_mass(base.chassis.kg, base.whole.kg, request, notes)) return false;
    base.chassis = Mass::of_box(request.mass.value_or(0) - base.whole.kg,
                                {0, 0, base.radius + box.z() / 2}, box);
    notes.guessed.emplace_back("The body is a solid box on the axles, as wide as the track.");
    base.guessed_keys.insert(base.guessed_keys.end(), {"com_height", "com_offset"});
    guess_inertia();
  } else if (const Mass solid = Mass::of_box(base.chassis.kg, base.chassis.centre, box);
             base.chassis.inertia.trace() < 0.005 * solid.inertia.trace()) {
    base.chassis = solid;
    guess_inertia();
    notes.guessed.emplace_back(
        "The body's inertia is a solid box's, since the file gives next to none.");
  }
  base.whole += base.chassis;
  const double scale = request.mass.value_or(base.whole.kg) / base.whole.kg;
  for (Mass* mass : {&base.whole, &base.chassis}) {
    mass->kg *= scale;
    mass->inertia *= scale;
  }
  base.wheel_mass *= scale;
  base.wheel_inertia *= scale;
  return true;
}

}  // namespace trundle::urdf
