#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "core/analysis/fit/fit.h"
#include "core/study/format/study_editor.h"
#include "physics/engines.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

class DoubtfulFits : public testing::Test {
 protected:
  /// Its caveats.
  Words command(Words words) {
    words.insert(words.end(), {"--out", folder / "out"});
    const Reply reply = trundle_cli(words);
    EXPECT_EQ(reply.status, 0) << reply.errors;
    summary = nlohmann::json::parse(text_of(folder / "out/summary.json"));
    return summary["warnings"];
  }
  double figure(const std::string& name) const { return summary[name].get<double>(); }
  static std::string log(const std::string& name) {
    return source_path("tests/samples/logs/" + name).string();
  }

  Folder folder;
  nlohmann::json summary;
};

TEST_F(DoubtfulFits, SysIdVoltagesTakeTheSignsOfTheirSpeeds) {
  EXPECT_THAT(command({"fit", "diff-drive", log("sysid-right-volts-inverted.json")}), IsEmpty());
  EXPECT_NEAR(figure("ks"), 0.5, 0.02);
  EXPECT_NEAR(figure("kv"), 2, 0.02);
  EXPECT_NEAR(figure("ka"), 0.4, 0.02);
}

TEST_F(DoubtfulFits, SpinningWheelsAreNamedAndLeftOut) {
  Words words{"fit", "diff-drive"};
  for (int i = 1; i <= 4; ++i) words.push_back(log(fmt::format("wheel-spin-ka/test{}.csv", i)));
  EXPECT_THAT(command(words), Contains(HasSubstr("spin")));
  EXPECT_NEAR(figure("ka"), 0.6, 0.05);
}

TEST_F(DoubtfulFits, AFrictionThatDrivesIsImpossible) {
  std::string text = "t,voltage,speed\n";
  double speed = 0.1;
  for (int i = 0; i < 8000; ++i) {
    const double volts = i < 4000 ? 0.5 + i * 1e-3 : 2 + 3 * (i / 1000 % 2);
    if (i % 10 == 0) text += fmt::format("{},{},{}\n", i * 1e-3, volts, speed);
    speed += (volts + 0.8 - 2 * speed) / 0.5 * 1e-3;
  }
  EXPECT_THAT(command({"fit", "diff-drive", folder.write("downhill.csv", text)}),
              Contains(HasSubstr("which no drive has")));
}

TEST_F(DoubtfulFits, ALogOfAnotherControllerIsNamed) {
  const std::string study = source_path("tests/samples/logs/small-rover.toml").string();
  EXPECT_THAT(command({"fit", study, log("wrong-controller.csv")}),
              Contains(HasSubstr("another controller")));
}

TEST_F(DoubtfulFits, ALogMayGoFarFromTheOrigin) {
  command({"fit", "diff-drive", log("far-log.csv"), "--fit", "mass", "--engine", "fast"});
  EXPECT_TRUE(summary["fitted"]["mass"]["seen"].get<bool>());
}

TEST_F(DoubtfulFits, AKeyWithNoEffectIsRefused) {
  for (const Words& more : {Words{"--fit", "rolling_resistance", "--engine", "textbook"},
                            Words{"--fit", "pose_noise"}}) {
    Words words{"fit", "diff-drive", log("far-log.csv")};
    words.insert(words.end(), more.begin(), more.end());
    EXPECT_THAT(trundle_cli(words).errors, HasSubstr(more[1] + ": has no effect"));
  }
}

TEST_F(DoubtfulFits, AdoptingNeverWidensARangeUnannounced) {
  const auto study = std::make_shared<const Study>(
      study_from("[robot]\nmass = 25\n[uncertainty]\nmass = [24, 26]\n", "diff-drive"));
  const auto adopt = [&](double mass, double sigma) {
    Fit fit{study, &all_engines().choose(*study->model)};
    fit.estimates = {{"mass", unit::kg, 25, mass, sigma, {mass - 2 * sigma, mass + 2 * sigma}}};
    fit.correlations = {{1}};
    describe_adoption(fit);
    StudyEditor editor(*study);
    adopt_fit(editor, fit);
    return std::pair(editor.result().ranges.at(0).span, fit.caveats);
  };
  const auto [vague, quiet] = adopt(27, 3);
  EXPECT_GE(vague.low, 24);
  EXPECT_LE(vague.high, 26);
  EXPECT_THAT(quiet, IsEmpty());
  // Its interval is clear of the range, though three sigmas are not.
  EXPECT_TRUE(adopt(21.5, 1).first.contains(21.5));
  const auto [elsewhere, caveats] = adopt(40, 2);
  EXPECT_GT(elsewhere.low, 26);
  EXPECT_THAT(caveats, Contains(HasSubstr("widens")));
}

TEST_F(DoubtfulFits, AVagueOrConfoundedValueElsewhereLeavesTheStudyAlone) {
  const auto study = std::make_shared<const Study>(
      study_from("[robot]\nmass = 25\n[uncertainty]\nmass = [24, 26]\n", "diff-drive"));
  for (const auto& [mass, sigma] : {std::pair{20.5, 2.0}, {40.0, 1.0}}) {
    Fit fit{study, &all_engines().choose(*study->model)};
    fit.estimates = {{"mass", unit::kg, 25, mass, sigma, {mass - 2 * sigma, mass + 2 * sigma}}};
    fit.correlations = {{1}};
    if (mass > 26) fit.confounded = {{"mass", "motor_scale"}};
    describe_adoption(fit);
    StudyEditor editor(*study);
    adopt_fit(editor, fit);
    const Study adopted = editor.result();
    EXPECT_EQ(adopted.robot[study->model->robot.index("mass")], 25);
    EXPECT_EQ(adopted.ranges.at(0).span.low, 24);
    EXPECT_EQ(adopted.ranges.at(0).span.high, 26);
    EXPECT_THAT(mass > 26 ? fit.caveats : fit.notes, Contains(HasSubstr("leaves it as it was")));
  }
}

TEST_F(DoubtfulFits, AValueThatIsLeftAloneDoesNotCutAnothersRange) {
  const auto study = std::make_shared<const Study>(
      study_from("[robot]\ntrack = 0.34\nyaw_inertia = 1\n[uncertainty]\ntrack = [0.33, "
                 "0.35]\nyaw_inertia = [0.9, 1.1]\n",
                 "diff-drive"));
  // With so little inertia, the wheels alone would have more at any wider track.
  Fit fit{study, &all_engines().choose(*study->model)};
  fit.estimates = {{"yaw_inertia", unit::none, 1, 0.001, 1, {0, 2}},
                   {"track", unit::m, 0.34, 0.335, 0.02, {0.295, 0.375}}};
  fit.correlations = {{1, 0}, {0, 1}};
  StudyEditor editor(*study);
  adopt_fit(editor, fit);
  const Span track = editor.result().range_of(study->model->robot.index("track"))->span;
  EXPECT_NEAR(track.low, 0.33, 1e-9);
  EXPECT_NEAR(track.high, 0.35, 1e-9);
}

TEST_F(DoubtfulFits, CalibrationsHeadlineIsTheMeanOfItsRuns) {
  const std::string tape = folder.write("tape.csv",
                                        "direction,x_mm,y_mm,side\nccw,285,-245,4\nccw,200,-300,4\n"
                                        "cw,-466,-597,4\ncw,-400,-650,4\n");
  EXPECT_THAT(command({"calibrate", "diff-drive", tape}), IsEmpty());
  for (const std::string when : {"before", "after"}) {
    double sum = 0;
    for (const Record& run : records_of(folder / "out/calibration.csv", "run"))
      sum +=
          std::hypot(std::stod(run.at("x_" + when + "_m")), std::stod(run.at("y_" + when + "_m")));
    EXPECT_NEAR(figure("error_" + when + "_m"), sum / 4, 1e-9);
  }
}

}  // namespace
}  // namespace trundle::test
