#include <filesystem>

#include "core/analysis/firmware/sketch_lines.h"
#include "core/analysis/firmware/wiring_check.h"
#include "core/analysis/qualify/qualification.h"
#include "core/run/firmware/firmware_controller.h"
#include "core/study/format/study_editor.h"
#include "core/study/knob.h"
#include "physics/engines.h"
#include "tests/app/hosts/breadboard.h"
#include "tests/support/skipping.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

/// Whole Arduino sketches on whole robots. Each takes seconds to compile, so one serves many
/// checks.
class Sketches : public testing::Test {
 protected:
  void SetUp() override { skip_without_emulator(); }

  /// The example sketch, with `before` replaced by `after`.
  std::string example(const std::string& before = {}, const std::string& after = {}) const {
    std::string text = text_of(source_path("resources/sketches/balance/balance.ino"));
    return sketch(text.replace(text.find(before), before.size(), after));
  }
  std::string sketch(std::string_view text) const {
    std::filesystem::create_directory(folder / "own");
    folder.write("own/own.ino", text);
    return folder / "own";
  }
  static Study loaded(const std::string& name, const std::string& file, Words assignments = {}) {
    assignments.insert(assignments.end(), {"controller.type=firmware", "firmware.file=" + file});
    return with_firmware(load_study(name, assignments), file);
  }
  static Study changed(const Study& study, const Words& assignments) {
    return read_assigned(study.source, assignments);
  }
  /// "part: finding", for each that is wrong.
  static std::string faults_in(const Study& study) {
    std::string text;
    for (const auto& [part, is_right, finding] : check_wiring(study)) {
      if (is_right != true) text += fmt::format("{}: {}\n", part, finding);
    }
    return text;
  }
  static std::string explained(const Study& study, const std::string& scenario) {
    return explain_in_a_line(study, study.scenario(scenario), run_nominal(study, scenario).run);
  }

  Folder folder;
};

TEST_F(Sketches, TheExampleBalancesAndItsEstimateFollowsTheTruth) {
  const Study study = loaded(
      "hobby-balancer", example(),
      {R"(firmware.watch=[{ name = "angle", beside = "pitch", scale = "1 deg" }])",
       R"toml(metrics=[{ name = "gap", formula = "rms(firmware_angle_rad - pitch_rad)" }])toml"});
  for (const char* engine : {"bullet", "fast"}) {
    const auto run = run_nominal(study, "left-90", engine).run;
    EXPECT_TRUE(run.verdict.passed) << explain_in_a_line(study, study.scenario("left-90"), run);
    EXPECT_NEAR(metric_of(study, run, "loop_period_ms"), 5, 0.001);
    EXPECT_LT(metric_of(study, run, "loop_jitter_ms"), 0.05);
    // 15 bytes of 9 bits, two starts and a stop at 400 kHz, every 5 ms.
    EXPECT_NEAR(metric_of(study, run, "i2c_load_pct"), 100 * 138 / 400e3 / 0.005, 0.05);
    EXPECT_LT(metric_of(study, run, "gap"), 0.5 * degree);
  }
}

TEST_F(Sketches, TheWiringCheckNamesEachFault) {
  const Study study = loaded("hobby-balancer", example());
  EXPECT_EQ(faults_in(study), "");
  EXPECT_THAT(error_of([&] { run_nominal(changed(study, {"firmware.lto=true"})); }),
              HasSubstr("press Reload"));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"firmware.left.invert=true", "left motor: It is reversed"},
      {"firmware.imu.forward=-x", "or, as both are reversed, the sign of firmware.imu.forward"},
      {"firmware.imu.forward=+y", "IMU: "},
      {"firmware.imu.address=0x69", "it finds no chip on the I2C bus at 0x68"},
      {"firmware.right.pwm=D12",
       "right motor: It seems unconnected: its drive does not change as the robot tilts forward. "
       "The firmware pulses D6"},
      {"firmware.right.encoder_invert=true", "right encoder: It is reversed"},
      {R"(firmware.left.encoder=["A0", "A1"])", "left encoder: It seems unconnected"}};
  for (const auto& [assignment, fault] : cases)
    EXPECT_THAT(faults_in(changed(study, {assignment})), HasSubstr(fault)) << assignment;
  EXPECT_THAT(faults_in(changed(study, {R"(firmware.left.encoder=["D3", "D11"])",
                                        R"(firmware.right.encoder=["D2", "D4"])"})),
              HasSubstr("swapped"));
  const Words mirrored{R"(firmware.left={pwm="D6", in1="D9", in2="D10", encoder=["D3", "D11"]})",
                       R"(firmware.right={pwm="D5", in1="D7", in2="D8", encoder=["D2", "D4"]})"};
  EXPECT_THAT(faults_in(changed(study, mirrored)), HasSubstr("Left and right are swapped"));
  EXPECT_THAT(faults_in(changed(study, {R"(firmware.command="")"})),
              HasSubstr("sides: Left cannot"));
}

TEST_F(Sketches, AnImuThatIsNeverWokenIsNamed) {
  EXPECT_THAT(faults_in(loaded("hobby-balancer", example("writeImu(0x6B, 1);", ""))),
              HasSubstr("sleeps until"));
}

TEST_F(Sketches, ADelayInTheLoopFailsAndIsNamed) {
  const Study study =
      loaded("hobby-balancer", example("  readCommand();\n}", "  readCommand();\n  delay(50);\n}"));
  EXPECT_THAT(explained(study, "stand"),
              testing::ContainsRegex(
                  "loop overruns came to .*it went 5[01][.0-9]* ms without reading the gyro, where "
                  "firmware.period is 5 ms, and spent that mostly in delay\\(\\)"));
}

TEST_F(Sketches, OneThatNeverStartsFailsEvenWhereNothingElseWould) {
  const Study study = loaded("hobby-rover", sketch(R"(
    #include <Wire.h>
    void setup() {
      Serial.begin(115200);
      Serial.println(*new int(7));
      Wire.begin();
      do Wire.beginTransmission(0x29); while (Wire.endTransmission());
    }
    void loop() {})"),
                             {"scenarios.creep.duration=1", "scenarios.creep.gates.path_error=1"});
  EXPECT_EQ(failed_gate_names(*study.model, run_nominal(study, "creep").run), "starts");
  EXPECT_THAT(explained(study, "creep"),
              testing::AllOf(HasSubstr("it finds no chip on the I2C bus at 0x29"),
                             HasSubstr(R"(it last printed "7")")));
}

TEST_F(Sketches, RunsAreTheSameOnAnyThreadsAndInShardsAndEachRobotStartsOnce) {
  const auto study = std::make_shared<const Study>(
      loaded("hobby-balancer", example(),
             {"scenarios.stand.duration=0.5", "scenarios.push.duration=0.5"}));
  const auto metrics_of = [&](unsigned jobs) {
    const QualificationPlan plan{study,
                                 &all_engines().choose(*study->model),
                                 ConfigurationSet(study, 4),
                                 {study->scenario("stand"), study->scenario("push")},
                                 {}};
    std::vector<std::string> all;
    for (const auto& run : qualify(plan, {jobs}).runs) {
      for (const Reading& each : run.outcome.metrics) all.push_back(format_exact(each.value));
    }
    return all;
  };
  const auto together = metrics_of(3);
  const auto& shelf = *trusted_code(*study)->learnt.get<std::shared_ptr<StartedFirmwares>>();
  EXPECT_EQ(shelf.misses(), 4);
  EXPECT_EQ(metrics_of(1), together);
  EXPECT_EQ(shelf.misses(), 4);

  const Words command{"qualify",    "hobby-balancer",
                      "--firmware", folder / "own",
                      "--scenario", "stand",
                      "--set",      "scenarios.stand.duration=0.5",
                      "--samples",  "4",
                      "--out"};
  const auto qualify_into = [&](const Words& rest) {
    Words words = command;
    words.insert(words.end(), rest.begin(), rest.end());
    trundle_cli(words);
  };
  qualify_into({folder / "whole", "--jobs", "1"});
  for (const char* shard : {"1/2", "2/2"})
    qualify_into({folder / std::string(1, shard[0]), "--shard", shard});
  Words merge{"merge", "--out", folder / "parts", folder / "1", folder / "2"};
  EXPECT_THAT(trundle_cli(merge).errors, HasSubstr("name it again with --firmware"));
  merge.insert(merge.end(), {"--firmware", folder / "own"});
  trundle_cli(merge);
  EXPECT_EQ(text_of(folder / "parts/runs.csv"), text_of(folder / "whole/runs.csv"));
}

TEST_F(Sketches, VariablesAreSweptAndOneThatChangesNothingGetsACaveat) {
  const std::string own = example(
      "void setup() {", "float spare = 3;\nvoid setup() { if (millis() > 1000) angle = spare;");
  const Reply reply = trundle_cli({"sweep", "hobby-balancer", "--firmware", own, "--scenario",
                                   "stand", "--set", "scenarios.stand.duration=1.5", "--set",
                                   "firmware.set={ angleKp = 20, spare = 3 }", "--vary", "angleKp",
                                   "--values", "0,20", "--out", folder / "out"});
  EXPECT_THAT(reply.out, HasSubstr("firmware.set.spare changes nothing in these runs"));
  EXPECT_THAT(reply.out, HasSubstr("-fno-lto"));
  EXPECT_THAT(reply.out, testing::Not(HasSubstr("angleKp changes nothing")));
  const auto rows = records_of(folder / "out/sweep.csv", "peak_pitch_deg");
  ASSERT_EQ(rows.size(), 2);
  EXPECT_GT(std::stod(rows[0].at("peak_pitch_deg")), 3 * std::stod(rows[1].at("peak_pitch_deg")));
}

TEST_F(Sketches, ADesignComesBackAsLinesOfTheSketch) {
  const Study study =
      loaded("hobby-balancer", example("float speedKp =", "// speedKp = 1;\nfloat speedKp ="),
             {"firmware.set={ speedKp = 1, headingKp = 600, angle = 2 }"});
  Report report;
  add_sketch_lines(report, study,
                   std::array{Setting{find_knob(*study.model, "speedKp").index, 12.5}});
  const std::string text = report_text(report);
  EXPECT_THAT(text, HasSubstr("own.ino, line 9:  float speedKp = 12.5;"));
  EXPECT_THAT(text, HasSubstr("angle = 2.0;"));
  EXPECT_THAT(text, testing::Not(HasSubstr("headingKp")));
}

TEST_F(Sketches, AScenarioTypesIntoUsbPressesButtonsAndCutsThePower) {
  const Study study = loaded(
      "hobby-rover", sketch(R"(
    int order;
    void setup() {
      while (!Serial);
      pinMode(7, OUTPUT); pinMode(8, OUTPUT); digitalWrite(7, HIGH); digitalWrite(8, HIGH);
      Serial.println("up");
    }
    void loop() {
      if (Serial.read() == 'f') order = 200;
      if (!digitalRead(12)) order = 0;
      analogWrite(5, order); analogWrite(6, order);
      delay(20);
    })"),
      {"firmware.board=leonardo", "firmware.serial=usb", "firmware.command=\"\"",
       "firmware.start.release=0.1", R"(firmware.buttons=[{ name = "stop", pin = "D12" }])",
       "scenarios.creep.duration=2.5", R"(scenarios.creep.serial=[{ at = 0.2, send = "f" }])",
       R"(scenarios.creep.presses=[{ at = 1, button = "stop" }])",
       R"(scenarios.creep.events=[{ at = 1.6, set = { fault = "power-cut" } }, { at = 2, set = { fault = "rearm" } }])"});
  const auto [run, trace, outline] = run_nominal(study, "creep");
  const auto duty_at = [&, &rows = trace](double time) {
    return rows.at(rows.row_at(time), channel_of(study, "left_duty"));
  };
  EXPECT_EQ(duty_at(0.19), 0);
  EXPECT_NEAR(duty_at(0.25), 200 / 255.0, 1e-9);
  EXPECT_EQ(duty_at(1.05), 0);
  EXPECT_NEAR(metric_of(study, run, "loop_period_ms"), 20, 0.1);
  EXPECT_EQ(metric_of(study, run, "resets"), 1);
  EXPECT_THAT(explain_in_a_line(study, study.scenario("creep"), run),
              HasSubstr("its power failed"));
}

TEST_F(Sketches, TheHandLiftsARobotThatWasSwitchedOnLying) {
  const Study study =
      loaded("hobby-balancer", example(),
             {R"(firmware.start={ lie = "80 deg", lie_for = 0.3, lift_for = 0.4, hold = "3 deg" })",
              R"(firmware.watch=["angle"])", "scenarios.stand.duration=0.01"});
  const auto simulation =
      all_engines().choose(*study.model).start(study, study.scenario("stand"), study.nominal());
  simulation->advance(1);
  EXPECT_NEAR(firmware_in(*simulation)->log().released_at, 0.7, 0.002);
  std::vector<double> row(study.model->channels.size());
  simulation->sample(row);
  EXPECT_NEAR(row.back(), 3, 1);  // its own estimate, from the gyro
}

TEST_F(Sketches, OneThatDoesNotCompileGivesTheCompilersLine) {
  const Reply reply = trundle_cli(
      {"run", "hobby-rover", "--firmware", sketch("void setup() {}\nvoid loop() { go(); }\n")});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.errors, testing::AllOf(HasSubstr("does not compile"), HasSubstr("own.ino:2")));
}

TEST(Kits, PassTheirScenariosUnderTrundlesOwnController) {
  for (const char* kit : {"balboa", "tumbller", "balanduino"}) {
    const Reply reply = trundle_cli({"qualify", kit, "--engine", "fast"});
    EXPECT_EQ(reply.status, 0) << kit;
    EXPECT_THAT(reply.errors + reply.out, HasSubstr("guessed, not measured"));
  }
}

}  // namespace
}  // namespace trundle::test
