#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>

#include <cmath>

#include "tests/support/urdf_samples.h"
#include "tests/ui/support/dialog_answer.h"
#include "tests/ui/support/window_test.h"

namespace trundle::ui {
namespace {

class ImportingARobot : public WindowTest {
 protected:
  void wait_for_headline(const std::string& text) const {
    wait_until([&] { return text_of("import-headline") == text; });
  }
};

TEST_F(ImportingARobot, ADroppedFileIsAskedAboutPosedAndOpened) {
  QMimeData data;
  data.setUrls({QUrl::fromLocalFile(write("legs.urdf", test::urdf_with(test::two_legs)))});
  QDragEnterEvent arrival({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(window.get(), &arrival);
  QDropEvent drop({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(window.get(), &drop);
  wait_for_headline("sample: 1 question");
  EXPECT_THAT(text_of("import-questions"), HasSubstr("radius"));
  EXPECT_FALSE(find<QPushButton>("import-open")->isEnabled());

  type_into(find("import-radius"), "50");
  wait_for_headline("sample: two-wheeled balancer");
  EXPECT_EQ(plot("import-side").lines.size(), 2U);
  type_into(find("pose:left_hip"), "30");
  // With one leg posed, the wheels share no axle.
  wait_until([&] { return !find("import-open")->isEnabled(); });
  type_into(find("pose:right_hip"), "30");
  wait_for_headline("sample: two-wheeled balancer");

  // Opening does not miss an answer that is still being read.
  type_into(find("import-radius"), "60");
  click("import-open");
  wait_until([&] { return study().source.name == "sample"; });
  EXPECT_EQ(nominal("wheel_radius"), 0.06);
  EXPECT_NEAR(nominal("com_height"), std::hypot(0.1, 0.1 + 0.1 * std::sqrt(3)), 1e-6);
  EXPECT_EQ(shown().subject.scenario.name, "balance");

  // It is in no file yet, so it is not dropped without a question.
  const DialogAnswer answer(QMessageBox::Cancel);
  trigger("new:diff-drive");
  EXPECT_THAT(answer.message(), HasSubstr("Save the changes to sample"));
  EXPECT_EQ(study().source.name, "sample");
}

TEST_F(ImportingARobot, ItAsksForTheDataSheetAndShowsWhatItGuessed) {
  const DialogAnswer answer(
      write("robot.xacro",
            test::urdf_with(std::string(test::two_wheels) + "<xacro:ball name='p' x='0.2'/>")));
  trigger("import");
  wait_for_headline("sample: differential drive");
  EXPECT_THAT(find<QLineEdit>("import-top-speed")->placeholderText().toStdString(),
              HasSubstr("m/s, guessed"));
  type_into(find("import-top-speed"), "12");
  EXPECT_THAT(text_of("import-problem"), HasSubstr("Top speed: give it with a unit"));
  type_into(find("import-top-speed"), "0.6 m/s");
  type_into(find("import-torque"), "0.8");
  type_into(find("import-encoder-counts"), "1440");
  wait_for_headline("sample: differential drive");
  click("import-open");
  wait_until([&] { return study().source.name == "sample"; });
  EXPECT_EQ(nominal("free_speed"), 12);
  EXPECT_EQ(nominal("max_torque"), 0.8);
  EXPECT_EQ(nominal("encoder_counts"), 1440);
}

TEST_F(ImportingARobot, AFaultInAChosenFileIsPlacedAndCanBeMended) {
  const DialogAnswer answer(write("robot.xacro", "<robot>\n<xacro:wheel/></robot>"));
  trigger("import");
  wait_for_headline("robot.xacro is not imported");
  EXPECT_THAT(text_of("import-problem"), HasSubstr("robot.xacro, line 2"));
  write("robot.xacro", test::urdf_with(test::two_wheels));
  choose("import-base", "diff-drive");
  wait_for_headline("sample: differential drive");
}

}  // namespace
}  // namespace trundle::ui
