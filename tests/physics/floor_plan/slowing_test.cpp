#include <fmt/format.h>

#include <cmath>

#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

/// A diff-drive that holds its wheels' speeds, on a route with one bend of 0.5 m.
Study bend_for(std::string_view robot, std::string_view controller) {
  return study_from(
      fmt::format(
          "[robot]\ndrive = 'velocity'\nrotor_inertia = 0.02\nmax_torque = 8\n{}\n"
          "[controller]\ntype = 'kinematic'\nacceleration = 1\nbraking = 1\n{}\n[[scenarios]]\n"
          "name = 'r'\nduration = 30\n"
          "route = {{ waypoints = [[0, 0], [2, 0], [2, 2]], corner_radius = 0.5 }}",
          robot, controller),
      "diff-drive");
}

TEST(Slowing, TheFollowerNeverAsksMoreOfTheOuterWheelThanItHas) {
  const Study study = bend_for("free_speed = 5", "max_speed = 1");
  const Recording recording = run_nominal(study, "r", "fast");
  double fastest = 0;
  for (std::size_t row = 0; row < recording.trace.rows(); ++row) {
    fastest = std::max(
        fastest, recording.trace.at(row, channel::commanded_speed) +
                     std::abs(recording.trace.at(row, channel::commanded_yaw_rate)) * 0.34 / 2);
  }
  EXPECT_NEAR(fastest, 0.9 * 5 * 0.08, 0.005);
  EXPECT_TRUE(recording.run.verdict.passed) << failed_gate_names(*study.model, recording.run);
}

TEST(Slowing, ARobotThatIsSlowToStartTurningKeepsToItsRoute) {
  const Study study = bend_for("", "max_speed = 1\nyaw_acceleration = 0.4");
  const auto run = run_nominal(study, "r", "fast").run;
  EXPECT_TRUE(run.verdict.passed) << metric_of(study, run, "cross_track_error_m");
}

TEST(Slowing, ARouteThatIsTooLongForItsRunIsToldBeforehand) {
  const Study study = study_from(
      "[[scenarios]]\nname = 'r'\nduration = 600\nroute = { waypoints = [[0, 0], [445, 0]] }",
      "diff-drive");
  EXPECT_THAT(study.warnings, testing::Contains(HasSubstr("445 m at 0.6 m/s takes over 600 s")));
}

}  // namespace
}  // namespace trundle::test
