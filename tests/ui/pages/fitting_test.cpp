#include <QCheckBox>
#include <QPushButton>

#include <cmath>

#include "core/study/format/study_reader.h"
#include "core/study/hardware.h"
#include "physics/engines.h"
#include "tests/ui/support/dialog_answer.h"
#include "tests/ui/support/window_test.h"
#include "ui/pages/analysis_page.h"

namespace trundle::ui {
namespace {

class LearningFromTheRobot : public WindowTest {
 protected:
  void SetUp() override {
    WindowTest::SetUp();
    launch(write("cart.toml", "format = 1\nmodel = \"diff-drive\"\n[robot]\ntrack = 0.4\n"));
  }

  void start_and_finish(const QString& command) const {
    click("start-" + command);
    const auto* page = find<AnalysisPage>();
    wait_until([page] { return !page->job().is_running(); });
    ASSERT_EQ(page->job().problem().toStdString(), "");
  }

  /// Of a robot that weighs 31 kg, with a column that only its owner can name.
  std::string heavy_log() const {
    const Study heavy = load_study(path("cart.toml").toStdString(),
                                   {"scenarios.arc.duration=3", "scenarios.arc.robot.mass=31"});
    const Trace trace = all_engines()
                            .choose(*heavy.model)
                            .run(heavy, heavy.scenario("arc"), heavy.nominal(), {true})
                            ->trace;
    QString log = "millis,cmd_v,cmd_w,pace,yaw_rate\n";
    for (std::size_t row = 0; row < trace.rows(); row += 4) {
      log += QString("%1,0.6,0.4,%2,%3\n")
                 .arg(1000 * trace.at(row, channel::time))
                 .arg(1000 * trace.at(row, channel::speed))
                 .arg(trace.at(row, channel::yaw_rate));
    }
    return log.toStdString();
  }
};

TEST_F(LearningFromTheRobot, ALogIsMappedFittedAndAdopted) {
  show_tab("Fit");
  click("start-fit");
  EXPECT_THAT(text_of("option-refusal"), HasSubstr("Choose a log"));
  {
    const DialogAnswer answer(write("log.csv", heavy_log()));
    click("choose-logs");
  }
  EXPECT_EQ(find<QComboBox>("role.cmd_v")->currentText(), "commanded_speed");
  choose("role.pace", "speed");
  type_into(find("unit.pace"), "mm/s");
  start_and_finish("fit");
  EXPECT_EQ(plot("log-and-simulation").lines.size(), 2U);
  EXPECT_THAT(text_of("fit-errors"), HasSubstr("Held out"));

  EXPECT_EQ(plot("log-and-simulation").regions.size(), 1U);
  EXPECT_THAT(text_of("fit-envelope"), HasSubstr("Band width"));

  click("adopt-fit");
  EXPECT_NEAR(nominal("mass"), 31, 0.5);
  EXPECT_NE(study().range_of(study().model->robot.index("mass")), nullptr);
  EXPECT_FALSE(find("adopt-fit")->isEnabled());
}

TEST_F(LearningFromTheRobot, AWideLogShowsWhatIsUsedAndTicksTheWheelSizes) {
  show_tab("Fit");
  EXPECT_FALSE(find<QCheckBox>("fitted.track")->isChecked());
  {
    const DialogAnswer answer(write("wide.csv",
                                    "t,cmd_v,left_wheel_angle,a,b,c,d,e,f,g,h,i,j\n"
                                    "0,1,2,3,4,5,6,7,8,9,0,1,2\n"));
    click("choose-logs");
  }
  EXPECT_TRUE(find<QCheckBox>("fitted.track")->isChecked());
  wait_until([&] { return window->findChild<QWidget*>("other-columns")->isVisible(); });
  const QWidget* other = window->findChild<QWidget*>("role.j");
  EXPECT_FALSE(other->isVisible());
  window->findChild<QPushButton*>("other-columns")->click();
  EXPECT_TRUE(other->isVisible());
}

TEST_F(LearningFromTheRobot, AMotorStepIsAdoptedAsItsFreeSpeed) {
  show_tab("Fit");
  std::string step = "time_ms,pwm,rpm\n";
  for (int ms = 20; ms < 1000; ms += 20)
    step += std::to_string(ms) + ",255," + std::to_string(300 - 300 * std::exp(-ms / 200.0)) + '\n';
  {
    const DialogAnswer answer(write("step.csv", step));
    click("choose-logs");
  }
  start_and_finish("fit");
  click("adopt-fit");
  EXPECT_NEAR(nominal("free_speed") / unit::rpm.si, 300, 1);
}

TEST_F(LearningFromTheRobot, ALogOfEffortsTicksTheMotors) {
  show_tab("Fit");
  {
    const DialogAnswer answer(write("pwm.csv", "t,left_pwm,right_pwm,speed\n0,9,9,0\n0.1,9,9,1\n"));
    click("choose-logs");
  }
  EXPECT_TRUE(window->findChild<QCheckBox*>("fitted.motor_scale")->isChecked());
  EXPECT_FALSE(window->findChild<QCheckBox*>("fitted.mass")->isChecked());
}

TEST_F(LearningFromTheRobot, AMecanumBaseIsCalibratedByASpinAndAStraightRun) {
  launch("mecanum");
  show_tab("Calibrate");
  type_into(find("option.spin_measured"), "1620");
  type_into(find("option.measured"), "4.94");
  start_and_finish("calibrate");
  click("adopt-calibration");
  EXPECT_NEAR(nominal("wheel_radius"), 0.0494, 1e-7);
  EXPECT_NEAR(nominal("track") + nominal("wheelbase"), 0.9 * 0.988 / 0.9, 1e-5);
}

TEST_F(LearningFromTheRobot, TicksATurnAreTheStudys) {
  launch(
      write("coarse.toml", "format = 1\nmodel = \"diff-drive\"\n[robot]\nencoder_counts = 360\n"));
  show_tab("Calibrate");
  EXPECT_EQ(find<ParameterField>("option.ticks_per_turn")->value(), 360);
}

TEST_F(LearningFromTheRobot, TypedReturnErrorsCorrectTheTrack) {
  show_tab("Calibrate");
  for (const auto& [key, millimetres] : {std::pair{"cw_x", "-122.42"},
                                         {"cw_y", "-128.27"},
                                         {"ccw_x", "-122.42"},
                                         {"ccw_y", "128.27"}})
    type_into(find(QString("option.") + key), millimetres);
  start_and_finish("calibrate");
  EXPECT_EQ(plot("return-errors").marks.size(), 4U);
  click("adopt-calibration");
  EXPECT_NEAR(nominal("track"), 0.404, 1e-6);
  EXPECT_EQ(study().table<Hardware>().drawn_track, 0.4);
}

}  // namespace
}  // namespace trundle::ui
