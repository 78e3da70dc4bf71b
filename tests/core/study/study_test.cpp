#include <algorithm>
#include <cmath>
#include <string_view>

#include "core/study/format/study_reader.h"
#include "core/study/terrain.h"
#include "tests/support/property.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

double built_value(const Study& study, std::string_view configuration, std::string_view key) {
  return study.configuration(configuration).robot[study.model->robot.index(key)];
}

// The figures are those of the published qualification of the Hux robot.
TEST(Study, StoredDrawsGiveThePublishedRobots) {
  const Study study = load_study("balancer");
  EXPECT_EQ(study.built_configurations().size(), 17);
  EXPECT_EQ(study.scenarios.size(), 23);
  EXPECT_EQ(std::ranges::count_if(study.gates, [](const GateLimit& on) { return on.has_value(); }),
            13 + 1);  // the clearance, which none of its scenarios calls for
  EXPECT_NEAR(built_value(study, "seed-100", "mass"), 2.819408602, 1e-9);
  EXPECT_NEAR(built_value(study, "seed-100", "com_offset"), -0.001639237432, 1e-12);
  EXPECT_NEAR(built_value(study, "seed-100", "lost_motion"), 0.001463534026, 1e-12);
  EXPECT_THAT(study.warnings, testing::IsEmpty());
}

TEST(Study, WarnsOfAPushThatComesTooLateInAChallengeToo) {
  for (const std::string list : {"scenarios", "challenges"}) {
    const Study study = study_from(
        "[[" + list + "]]\nname = 'late'\nduration = 2\npushes = [{ at = 3, force_x = 1 }]");
    EXPECT_THAT(study.warnings,
                testing::ElementsAre("scenario late ends before its push at 3 s begins"));
  }
}

TEST(Study, DrawsFollowAnEditedRange) {
  const Study study = load_study("balancer", {"uncertainty.mass=[2, 4]"});
  EXPECT_NEAR(built_value(study, "seed-100", "mass"), 2 + 2 * (2.819408602 - 2.3) / 0.7, 1e-8);
}

TEST(Study, InheritsScenariosButNeverRanges) {
  const Study study = study_from("");
  EXPECT_EQ(study.scenarios.size(), 23);
  EXPECT_TRUE(study.ranges.empty());
  EXPECT_EQ(study.built_configurations().size(), 1);
}

TEST(Study, WarnsOfValuesOutsideTheirRanges) {
  using testing::Contains;
  using testing::HasSubstr;
  EXPECT_THAT(load_study("balancer", {"gates.heading=5"}).warnings, Contains(HasSubstr("286.5°")));
  EXPECT_THAT(load_study("balancer", {"robot.mass=4"}).warnings,
              Contains(HasSubstr("nominal mass")));
  EXPECT_THAT(load_study("balancer", {"uncertainty.mass=[2.4, 2.6]"}).warnings,
              Contains(HasSubstr("corner weak-motors")));
}

TEST(Range, QuantilesMatchTheirDistributions) {
  const Study study = study_from(R"([uncertainty]
mass = { distribution = "normal", sigma = 0.1, min = 1, max = 4 }
friction = { distribution = "discrete", values = [0.3, 0.9], weights = [1, 3] }
track = "+-10 %")");
  EXPECT_NEAR(study.ranges[0].at(0.975), 2.5 + 0.1959964, 1e-6);
  EXPECT_EQ(study.ranges[1].at(0.24), 0.3);
  EXPECT_EQ(study.ranges[1].at(0.26), 0.9);
  EXPECT_NEAR(study.ranges[2].at(1), 0.253, 1e-12);
  check_property([&] {
    const Range& range = study.ranges[any_index(3)];
    const double low = any_between(0, 1);
    RC_ASSERT(range.span.contains(range.at(low)));
    RC_ASSERT(range.at(low) <= range.at(any_between(low, 1)));
  });
}

TEST(Terrain, GapToABumpMatchesASearchAlongIt) {
  const Feature bump{Feature::Shape::bump, 0.55, 0.85, -2, 2, 0.02};
  const Terrain terrain({}, {bump});
  check_property([&] {
    const Point centre{any_between(0.4, 1), 0, any_between(0.071, 0.08)};
    double least = centre[2];
    for (int i = 0; i <= 6000; ++i) {
      const double x = 0.55 + 0.3 * i / 6000;
      least = std::min(least, std::hypot(x - centre[0], feature_height(bump, x) - centre[2]));
    }
    RC_ASSERT(std::abs(terrain.gap(centre, 0.05) - (least - 0.05)) < 1e-6);
  });
}

}  // namespace

}  // namespace trundle::test
