#include <fmt/format.h>

#include <cmath>

#include "core/study/terrain.h"
#include "tests/support/property.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

constexpr double cart_radius = 0.08;
constexpr double cart_tail = 1;  // m, from the axle back to the caster

/// A cart of 20 kg, with a tenth of that on its caster, which is told to creep ahead.
Study cart_meeting(std::string_view feature, double torque, double duration) {
  return study_from(
      fmt::format("[robot]\nmass = 20\nwheel_radius = {}\ncasters = 'rear'\ncaster_distance = {}\n"
                  "com_offset = -0.1\ncom_height = {}\nfriction = 1.5\nmax_torque = {}\n"
                  "drive = 'velocity'\nrotor_inertia = 0.01\n[controller]\ntype = 'kinematic'\n"
                  "[[scenarios]]\nname = 's'\nduration = {}\nfeatures = [{{ {} }}]\n"
                  "commands = [{{ speed = 0.03 }}]",
                  cart_radius, cart_tail, cart_radius, torque, duration, feature),
      "diff-drive");
}

/// Whether it gets up with this share of the torque that statics gives, for a contact that lies
/// `arm` ahead of the axle. The motors' reaction moves some load to the caster.
bool cart_climbs(std::string_view threshold, double arm, double share) {
  const double torque = arm * (0.9 * 20 * 9.81 / 2) / (1 + arm / cart_tail);
  const Trace trace = run_nominal(cart_meeting(threshold, share * torque, 5), "s", "bullet").trace;
  return last_value(trace, channel::z) - trace.at(0, channel::z) > 0.009;
}

TEST(Thresholds, ASquareEdgeTakesTheTorqueThatStaticsGives) {
  const double arm = std::sqrt(0.01 * (2 * cart_radius - 0.01));
  const auto edge = fmt::format(
      "shape = 'threshold', x_from = {}, x_to = 0.5, height = 0.01, bevel = 0", arm + 0.001);
  EXPECT_TRUE(cart_climbs(edge, arm, 1.05));
  EXPECT_FALSE(cart_climbs(edge, arm, 0.95));
}

TEST(Thresholds, ABevelTakesOnlyThatOfItsSlope) {
  const double arm = cart_radius * std::sin(std::atan(0.01 / 0.05));
  const auto* ramp = "shape = 'threshold', x_from = 0.009, x_to = 0.5, height = 0.01, bevel = 0.05";
  EXPECT_TRUE(cart_climbs(ramp, arm, 1.05));
  EXPECT_FALSE(cart_climbs(ramp, arm, 0.95));
}

TEST(Thresholds, TheNearestPointIsThatOfItsSurfaceWhicheverWayItLies) {
  check_property([] {
    Feature strip{Feature::Shape::threshold, -0.05, 0.05, -0.2, 0.2, any_between(0.005, 0.03)};
    strip.bevel = any_between(0.005, 0.05);
    Point centre{any_between(-0.1, 0.1), any_between(-0.25, 0.25), any_between(0.035, 0.1)};
    double least = HUGE_VAL;
    for (int i = -500; i <= 500; ++i) {
      const double top = strip.height * std::min(1.0, (0.05 - std::abs(i) * 1e-4) / strip.bevel);
      least =
          std::min(least, std::hypot(centre[0] - i * 1e-4, std::max(std::abs(centre[1]) - 0.2, 0.0),
                                     centre[2] - top));
    }
    const Terrain level({}, {});
    RC_ASSERT(std::abs(level.touch(strip, centre, 0, 1).gap - least) < 1e-4);
    std::swap(strip.x_from, strip.y_from);
    std::swap(strip.x_to, strip.y_to);
    std::swap(centre[0], centre[1]);
    RC_ASSERT(std::abs(level.touch(strip, centre, 0, 1).gap - least) < 1e-4);
  });
}

double cart_drop(std::string_view gap, std::string_view engine = "bullet") {
  const Trace trace = run_nominal(cart_meeting(gap, 10, 4), "s", engine).trace;
  double lowest = HUGE_VAL;
  for (std::size_t row = 0; row < trace.rows(); ++row)
    lowest = std::min(lowest, trace.at(row, channel::z));
  return trace.at(0, channel::z) - lowest;
}

TEST(Gaps, AWheelDropsByTheSagOfItsChordOrToTheBottom) {
  const double sag = cart_radius - std::sqrt(cart_radius * cart_radius - 0.03 * 0.03);
  EXPECT_NEAR(cart_drop("shape = 'gap', x_from = 0.02, x_to = 0.08"), sag, 1e-4);
  EXPECT_NEAR(cart_drop("shape = 'gap', x_from = 0.02, x_to = 0.08", "fast"), sag, 1e-4);
  EXPECT_NEAR(cart_drop("shape = 'gap', x_from = 0.02, x_to = 0.08, depth = 0.002"), 0.002, 1e-4);
  EXPECT_NEAR(cart_drop("shape = 'gap', x_from = 0.02, x_to = 0.08, y_from = -0.1, y_to = 0.1"), 0,
              1e-5);
}

TEST(Gaps, WhatCannotBeModelledIsRefused) {
  const auto error = [](std::string_view features) {
    return error_of([&] { cart_meeting(features, 1, 1); });
  };
  EXPECT_THAT(error("shape = 'gap' }, { shape = 'gap', x_from = 0.8, x_to = 1"),
              HasSubstr("meets features.2"));
  EXPECT_THAT(error("shape = 'threshold', bevel = 0.2"), HasSubstr("twice as wide as its bevel"));
  EXPECT_THAT(error_of([] { cart_drop("shape = 'gap'", "textbook"); }), HasSubstr("use bullet"));
}

}  // namespace
}  // namespace trundle::test
