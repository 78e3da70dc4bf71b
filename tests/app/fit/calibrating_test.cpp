#include <fmt/format.h>

#include <cmath>
#include <random>

#include "core/study/hardware.h"
#include "tests/app/fit/fitting.h"

namespace trundle::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

class CalibratingRuns : public FromLogs {
 protected:
  /// Poses with 1 mm of noise, of a robot with these sizes whose wheels turn as `rates` says.
  std::string driven(double track, double left, double right,
                     const std::function<std::pair<double, double>(double)>& rates) {
    std::normal_distribution<double> noise(0, 0.001);
    std::string text = "time,x,y,yaw,left_wheel_angle,right_wheel_angle\n";
    std::array<double, 5> s{1, -2, 0.7, 0, 0};
    for (int i = 0; i <= 30'000; ++i) {
      if (i % 50 == 0) {
        text += fmt::format("{},{},{},{},{},{}\n", i * 1e-3, s[0] + noise(random),
                            s[1] + noise(random), s[2] + noise(random), s[3], s[4]);
      }
      const auto [on_left, on_right] = rates(i * 1e-3);
      const double step = 1e-3 * (left * on_left + right * on_right) / 2;
      s = {s[0] + step * std::cos(s[2]), s[1] + step * std::sin(s[2]),
           s[2] + 1e-3 * (right * on_right - left * on_left) / track, s[3] + 1e-3 * on_left,
           s[4] + 1e-3 * on_right};
    }
    return folder.write("path.csv", text);
  }

  std::mt19937 random{7};
};

TEST_F(CalibratingRuns, ASpinGivesTheTrack) {
  for (const std::string row : {"spin,360,-36.4\n", "spin,-720,72.8\n"}) {
    const auto runs = folder.write("runs.csv", "direction,turn (deg),error (deg)\n" + row);
    command({"calibrate", "diff-drive", runs});
    EXPECT_NEAR(adopted("track"), 0.34 * 360 / 323.6, 1e-7);
    EXPECT_NEAR(adopted("wheel_radius"), 0.08, 1e-12);
    command({"calibrate", "skid-steer", runs});
    const Study study = load_study(folder / "out/study.toml");
    EXPECT_NEAR(study.controller[study.model->controller.index("track_factor")], 1.45 * 360 / 323.6,
                1e-6);
    EXPECT_THAT(trundle_cli({"calibrate", "ackermann", runs}).errors,
                HasSubstr("only a straight run"));
  }
}

TEST_F(CalibratingRuns, RollersGiveTheirRadiusAndTheirLever) {
  const std::string straight = "direction,side (m),x (mm),turn_deg,error_deg\nstraight,5,-60\n";
  command({"calibrate", "mecanum", folder.write("runs.csv", straight)});
  EXPECT_NEAR(adopted("wheel_radius"), 0.0494, 1e-9);
  EXPECT_NEAR(adopted("track"), 0.4, 1e-9);

  const auto runs = folder.write("runs.csv", straight + "spin,,,360,-18\nsideways,2,-200\n");
  command({"calibrate", "mecanum", runs});
  EXPECT_NEAR(adopted("track") + adopted("wheelbase"), 0.9 * 0.988 / 0.95, 1e-7);
  EXPECT_NEAR(figure("/sideways_scale"), 0.9 / 0.988, 1e-9);
  command({"calibrate", "omni", runs});
  EXPECT_NEAR(adopted("track"), 0.4 * 0.988 / 0.95, 1e-7);
  EXPECT_EQ(load_study(folder / "out/study.toml").table<Hardware>().drawn_track, 0.4);
  EXPECT_THAT(trundle_cli({"calibrate", "diff-drive", runs}).errors,
              HasSubstr("cannot move sideways"));
}

TEST_F(CalibratingRuns, AFreePathGivesAllThreeSizes) {
  std::uniform_real_distribution<double> error(0.95, 1.05);
  for (int trial = 0; trial < 6; ++trial) {
    const double track = 0.34 * error(random);
    const double left = 0.08 * error(random);
    const double right = left * std::sqrt(error(random));
    command({"calibrate", "diff-drive", driven(track, left, right, [&](double time) {
               return std::pair(3 + 3 * std::sin(0.5 * time + trial), 3 + 2 * std::cos(0.3 * time));
             })});
    EXPECT_NEAR(figure("/track") / track, 1, 0.002);
    EXPECT_NEAR(figure("/left_wheel_radius") / left, 1, 0.002);
    EXPECT_NEAR(figure("/right_wheel_radius") / right, 1, 0.002);
    EXPECT_THAT(caveats(), IsEmpty());
  }
}

TEST_F(CalibratingRuns, APathGivesOnlyWhatItShows) {
  command({"calibrate", "diff-drive",
           driven(0.36, 0.08, 0.08, [](double) { return std::pair(-2.0, 2.0); })});
  EXPECT_NEAR(figure("/track"), 0.36, 1e-4);
  EXPECT_EQ(figure("/ed"), 1);
  command({"calibrate", "diff-drive",
           driven(0.34, 0.08, 0.081, [](double) { return std::pair(3.0, 4.0); })});
  EXPECT_EQ(figure("/ed"), 1);
  EXPECT_THAT(reply.out, HasSubstr("do not show unequal wheels"));
}

TEST_F(CalibratingRuns, PosesThatAreOdometryAreRefusedUnlessChosen) {
  const std::string path = text_of(driven(
      0.34, 0.08, 0.08, [](double time) { return std::pair(3 + 3 * std::sin(0.5 * time), 3.0); }));
  const std::string headings =
      "time,/odom/pose/pose/position/x,/odom/pose/pose/position/y,yaw,left_wheel_angle,"
      "right_wheel_angle";
  const std::string log = folder.write("own.csv", headings + path.substr(path.find('\n')));
  EXPECT_THAT(trundle_cli({"calibrate", "diff-drive", log}).errors,
              HasSubstr("checked against itself"));
  command({"calibrate", "diff-drive", log, "--column", "x=/odom/pose"});
  EXPECT_NEAR(figure("/track"), 0.34, 0.001);
}

TEST_F(CalibratingRuns, SpinsThatDisagreeAreDoubted) {
  command(
      {"calibrate", "diff-drive",
       folder.write("runs.csv", "direction,turn_deg,error_deg\nspin,360,-20\nspin,-360,-20\n")});
  EXPECT_THAT(caveats(), Contains(HasSubstr("left is positive")));
}

}  // namespace
}  // namespace trundle::test
