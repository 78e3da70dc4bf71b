#include <fmt/format.h>

#include "physics/fast/fast_engine.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

// A patch that the robot never reaches makes the fast engine take its full step throughout.
TEST(Fast, TheShortStepOnALevelFloorIsTheFullOne) {
  for (const char* robot :
       {"com_lateral = 0.01", "friction = 0.06", "rotor_inertia = 2e-7, gear_ratio = 30",
        "com_lateral = -0.03, friction = 0.15"}) {
    const auto run_with = [&](const char* features) {
      const Study study = study_from(fmt::format(
          "robot = {{ {} }}\n[[scenarios]]\nname = \"arc\"\nduration = 1.5\nfeatures = [{}]\n"
          "commands = [{{ at = 0.5, speed = 0.6, turn_rate = 2 }}]\n",
          robot, features));
      const Engine& in_doubles = *fast::variants().back();
      return in_doubles.run(study, study.scenarios[0], study.nominal(), {.hand_over = false})
          ->run.outcome;
    };
    const Outcome plain = run_with("");
    const Outcome full = run_with("{ shape = \"patch\", x_from = 50, x_to = 51, grip = 0.5 }");
    EXPECT_GT(plain.end_time, 0.6) << robot;
    EXPECT_EQ(plain.end_time, full.end_time) << robot;
    for (std::size_t i = 0; i < plain.metrics.size(); ++i) {
      EXPECT_THAT(plain.metrics[i].value,
                  testing::NanSensitiveDoubleNear(full.metrics[i].value, 1e-8))
          << robot << ", metric " << i;
    }
  }
}

}  // namespace
}  // namespace trundle::test
