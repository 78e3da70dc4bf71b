#include "core/study/format/lessons.h"

#include <cmath>
#include <string>
#include <vector>

#include "core/study/format/study_reader.h"
#include "core/study/lesson.h"
#include "core/study/looks.h"
#include "tests/support/support.h"

// What each lesson tells its class, with the sliders where the lesson says to put them.
namespace trundle::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

struct Tried {
  explicit Tried(const std::string& lesson, const std::vector<std::string>& sliders = {})
      : study(load_study("lesson-" + lesson, sliders)), recording(run_nominal(study)) {}

  double metric(std::string_view column) const { return metric_of(study, recording.run, column); }
  double last(std::string_view column) const {
    return last_value(recording.trace, channel_of(study, column));
  }
  double greatest(std::string_view column) const {
    double most = 0;
    for (std::size_t row = 0; row < recording.trace.rows(); ++row)
      most = std::max(most, std::abs(recording.trace.at(row, channel_of(study, column))));
    return most;
  }
  double starts_at() const {
    std::size_t row = 0;
    while (row + 1 < recording.trace.rows() && recording.trace.at(row, channel::speed) < 0.005)
      ++row;
    return recording.trace.at(row, channel::time);
  }
  std::vector<double> zero_crossings() const {
    const Trace& trace = recording.trace;
    std::vector<double> times;
    for (std::size_t row = 1; row < trace.rows(); ++row) {
      const double before = trace.at(row - 1, study.model->looks->plane[0]);
      const double after = trace.at(row, study.model->looks->plane[0]);
      if (before * after >= 0) continue;
      times.push_back(std::lerp(trace.at(row - 1, channel::time), trace.at(row, channel::time),
                                before / (before - after)));
    }
    return times;
  }

  Study study;
  Recording recording;
};

TEST(Lessons, EachIsWholeAndListed) {
  const std::vector<Study> all = read_built_in_lessons();
  EXPECT_GE(all.size(), 9U);
  const std::string listed = trundle_cli({"lessons"}).out;
  EXPECT_THAT(listed, StartsWith("lesson-state-space "));
  for (const Study& study : all) {
    SCOPED_TRACE(study.source.name);
    EXPECT_THAT(listed, HasSubstr(study.source.name));
    EXPECT_THAT(study.warnings, testing::IsEmpty());
    EXPECT_THAT(study.table<Lesson>().sliders.size(), testing::AnyOf(2U, 3U));
    EXPECT_THAT(study.table<Lesson>().predict, HasSubstr("?"));
    EXPECT_FALSE(study.table<Lesson>().answer.empty());
  }
  EXPECT_THAT(trundle_cli({"studies"}).out, Not(HasSubstr("lesson")));
}

TEST(Lessons, ATeacherCanCopyOne) {
  const Folder folder;
  ASSERT_EQ(trundle_cli({"new", "lesson-ice", folder / "mine.toml"}).status, 0);
  EXPECT_EQ(load_study(folder / "mine.toml").table<Lesson>().title, "Ice");
  EXPECT_THAT(error_of([] { load_study("lesson-dely"); }), HasSubstr("lesson-delay"));
}

TEST(Lessons, TooMuchDampingCreeps) {
  EXPECT_GT(Tried("state-space").metric("settling_time_s"), 7);
  EXPECT_NEAR(Tried("state-space", {"robot.damping=3.1"}).metric("settling_time_s"), 1.3, 0.05);
  EXPECT_NEAR(Tried("state-space", {"robot.damping=8"}).metric("settling_time_s"), 4.5, 0.05);
  EXPECT_TRUE(Tried("state-space", {"robot.damping=4.48"}).zero_crossings().empty());
}

TEST(Lessons, EulerMakesEnergyAndIsOfFirstOrder) {
  EXPECT_NEAR(Tried("integrator-error").last("energy_j") / 0.025, 2.7, 0.05);
  EXPECT_NEAR(Tried("integrator-error", {"robot.damping=0.1"}).last("energy_j"), 0.025, 0.001);
  const auto greatest_error = [](const std::string& method, const std::string& step) {
    const std::string table =
        trundle_cli({"integrators", "lesson-integrator-error", "--set", "robot.time_step=" + step})
            .out;
    return std::stod(table.substr(table.find(method) + method.size()));
  };
  EXPECT_NEAR(greatest_error("euler", "20ms") / greatest_error("euler", "10ms"), 2, 0.3);
  EXPECT_NEAR(greatest_error("rk4", "20ms") / greatest_error("rk4", "10ms"), 16, 0.5);
}

TEST(Lessons, AWideSwingTakesLongerWhateverTheMass) {
  for (const auto& [angle, period] :
       {std::pair{"10", 1.10}, {"30", 1.12}, {"90", 1.30}, {"170", 2.68}}) {
    for (const char* mass : {"robot.mass=0.5", "robot.mass=2"}) {
      const std::string start = std::string("scenarios.release.start.angle=") + angle + "deg";
      const auto times = Tried("linearisation", {start, mass}).zero_crossings();
      EXPECT_NEAR(times.at(2) - times.at(0), period, 0.005) << angle;
    }
  }
}

TEST(Lessons, OnlyTheIntegralRemovesTheSag) {
  EXPECT_NEAR(Tried("mass-error").metric("final_error_deg"), 4.1, 0.06);
  EXPECT_NEAR(Tried("mass-error", {"controller.kp=8"}).metric("final_error_deg"), 2.1, 0.05);
  EXPECT_LT(Tried("mass-error", {"controller.ki=4"}).metric("final_error_deg"), 0.01);
}

TEST(Lessons, AnOffsetStartsASlowRoverButOnlyFeedbackKeepsItStraight) {
  const auto veer = [](const Tried& tried) { return tried.greatest("yaw_rad") / degree; };
  const Tried stuck("dead-zone");
  EXPECT_NEAR(stuck.starts_at(), 0.5 + 1.9, 0.1);
  EXPECT_GT(stuck.greatest("speed_m_s"), 1.5 * 0.05);
  EXPECT_NEAR(veer(stuck), 12, 0.5);
  EXPECT_FALSE(stuck.recording.run.verdict.passed);

  const Tried offset("dead-zone", {"controller.pwm_offset=64"});
  EXPECT_LT(offset.starts_at(), 0.5 + 0.6);
  EXPECT_NEAR(veer(offset), 12, 0.5);

  const Tried cured("dead-zone", {"controller.pwm_offset=64", "controller.wheel_ki=200"});
  EXPECT_LT(veer(cured), 2.5);
  EXPECT_LT(cured.metric("path_error_m"), 0.01);
  EXPECT_TRUE(cured.recording.run.verdict.passed);
}

TEST(Lessons, AStepperBalancerStallsAndFallsWithNoWarning) {
  const Tried strong("lost-steps");
  const Tried weaker("lost-steps", {"scenarios.push.robot.drive_current=0.45"});
  const Tried stalled("lost-steps", {"scenarios.push.robot.drive_current=0.3"});
  EXPECT_NEAR(strong.metric("peak_load_angle_deg"), 30, 1);
  EXPECT_TRUE(strong.recording.run.verdict.passed && weaker.recording.run.verdict.passed);
  EXPECT_NEAR(weaker.metric("peak_pitch_deg"), strong.metric("peak_pitch_deg"), 0.2);
  EXPECT_GT(weaker.metric("peak_load_angle_deg"), 45);
  EXPECT_GE(stalled.metric("lost_steps"), 4);
  EXPECT_EQ(stalled.recording.run.outcome.ending, Ending::fell);
  EXPECT_LT(stalled.recording.run.outcome.end_time, 1.5);
}

TEST(Lessons, ReversingAtOnceBrownsOutATiredPack) {
  EXPECT_GT(Tried("brown-out").metric("least_voltage_v"), 6.7);
  std::vector<std::string> sudden{"controller.acceleration=50", "controller.braking=50"};
  const Tried reset("brown-out", sudden);
  const Reading& resets =
      reset.recording.run.outcome.metrics[reset.study.model->metric_index("brownouts")];
  EXPECT_EQ(resets.value, 2);
  EXPECT_NEAR(resets.time, 2.5, 0.05);
  sudden.emplace_back("robot.battery_resistance=0.3");
  EXPECT_TRUE(Tried("brown-out", sudden).recording.run.verdict.passed);
}

TEST(Lessons, UnequalWheelsMisleadMoreThanLargeOnes) {
  const std::string mismatch = "scenarios.corridor.robot.radius_mismatch=0.005";
  const Tried unequal("odometry-drift", {mismatch});
  EXPECT_NEAR(unequal.metric("odometry_error_m"), 0.73, 0.01);
  EXPECT_NEAR(unequal.metric("heading_error_deg"), 8, 0.5);
  const Tried large("odometry-drift", {"scenarios.corridor.robot.wheel_radius=80.4mm"});
  EXPECT_NEAR(large.metric("odometry_error_m"), 0.05, 0.005);
  const Tried with_gyro("odometry-drift", {mismatch, "controller.feedback=encoders+gyro"});
  EXPECT_LT(with_gyro.metric("odometry_error_m"), 0.01);
}

TEST(Lessons, OnIceItStopsShort) {
  const std::string ice = "scenarios.dash.robot.friction=0.1";
  EXPECT_NEAR(Tried("ice").last("x_m"), 3, 0.01);
  const Tried hasty("ice", {ice});
  EXPECT_NEAR(hasty.last("x_m"), 2.5, 0.15);
  EXPECT_NEAR(hasty.last("odometry_x_m"), 3, 0.02);
  const Tried gentle("ice", {ice, "controller.acceleration=0.4", "controller.braking=0.4"});
  EXPECT_NEAR(gentle.last("x_m"), 3, 0.02);
}

TEST(Lessons, TheLoopSetsTheDelayMargin) {
  EXPECT_THAT(trundle_cli({"linear", "lesson-delay"}).out, HasSubstr("delay passes 4.8"));
  const std::string late = "robot.sensor_delay=8ms";
  const std::string gentle = "controller.q_rate=0.2";
  EXPECT_GT(Tried("delay", {late}).metric("rms_current_a"), 1.2);
  EXPECT_TRUE(Tried("delay", {late, gentle}).recording.run.verdict.passed);
  EXPECT_THAT(trundle_cli({"linear", "lesson-delay", "--set", late}).out,
              ContainsRegex("rolling, is unstable.*\nAn oscillation near 2[0-9]"));
  EXPECT_THAT(
      trundle_cli({"linear", "lesson-delay", "--set", late, "--set", gentle}).out,
      testing::AllOf(HasSubstr("rolling, is stable"), ContainsRegex("delay passes 8\\.[45]")));
  const auto doubling_time = [&](const std::string& weight) {
    const std::string words = "doubles every ";
    const std::string out = trundle_cli({"linear", "lesson-delay", "--set", late, "--set",
                                         "controller.q_rate=" + weight})
                                .out;
    return std::stod(out.substr(out.find(words) + words.size()));
  };
  EXPECT_LT(doubling_time("4"), doubling_time("2"));
}

TEST(Lessons, OnlyTheRatiosOfWeightsMatter) {
  const Tried plain("lqr-weights");
  EXPECT_NEAR(plain.metric("settling_time_s"), 0.65, 0.005);
  const Tried keen("lqr-weights", {"controller.q_position=4000"});
  EXPECT_NEAR(keen.metric("settling_time_s"), 0.37, 0.005);
  EXPECT_NEAR(keen.metric("peak_force_n") / plain.metric("peak_force_n"), 3, 0.1);
  const Tried scaled("lqr-weights", {"controller.q_position=4000", "controller.q_velocity=100",
                                     "controller.r_effort=10"});
  EXPECT_NEAR(scaled.metric("rms_error_m"), plain.metric("rms_error_m"), 1e-8);
}

TEST(Lessons, SeventeenPassAndAThousandDoNot) {
  EXPECT_THAT(trundle_cli({"qualify", "lesson-seventeen-samples"}).out, HasSubstr("17/17"));
  const auto failures = [](const std::string& weight) {
    const Folder folder;
    trundle_cli({"qualify", "lesson-seventeen-samples", "--engine", "fast", "--samples", "1000",
                 "--set", "controller.q_rate=" + weight, "--out", folder / "out"});
    int count = 0;
    for (const Record& run : records_of(folder / "out/runs.csv", "failed_gates"))
      count += run.at("failed_gates").empty() ? 0 : 1;
    return count;
  };
  EXPECT_NEAR(failures("2"), 15, 5);
  EXPECT_EQ(failures("0.5"), 0);
}

}  // namespace
}  // namespace trundle::test
