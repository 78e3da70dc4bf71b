#include <QDir>
#include <QMenu>
#include <QPointer>
#include <QTextDocumentFragment>

#include "core/study/looks.h"
#include "tests/ui/support/dialog_answer.h"
#include "tests/ui/support/window_test.h"
#include "ui/pages/page_tabs.h"
#include "ui/plots/charts/overlays.h"
#include "ui/scene/robot_view.h"
#include "ui/widgets/theme/presentation.h"
#include "ui/window/lessons/lesson_shelf.h"
#include "ui/window/lessons/lesson_sliders.h"

namespace trundle::ui {
namespace {

constexpr const char* own_lesson = R"(model = "pendulum"
[lesson]
title = "<b>Mine</b> & yours"
text = """
One line
and <i>the next</i>.

Another paragraph.
"""
sliders = ["start.torque", "true.mass"]
)";

class Teaching : public WindowTest {
 protected:
  void SetUp() override {
    qputenv("XDG_DATA_HOME", path("data").toUtf8());
    WindowTest::SetUp();
  }
  void TearDown() override { set_presenting(false); }

  void open_from_menu(const QString& source) const {
    emit window->findChild<QMenu*>("lessons")->aboutToShow();
    trigger("lesson:" + source);
  }
  /// As it reads on the screen.
  std::string words_of(const QString& id) const {
    return QTextDocumentFragment::fromHtml(find<QLabel>(id)->text()).toPlainText().toStdString();
  }
  void open_lesson_saying(const std::string& text) {
    launch(write("own.toml",
                 "model = 'pendulum'\n[lesson]\ntitle = 'Own'\ntext = '''\n" + text + "'''"));
  }
  bool shows(const QString& id) const {
    QApplication::processEvents();
    return std::ranges::any_of(window->findChildren<QWidget*>(id), &QWidget::isVisible);
  }
};

TEST_F(Teaching, ALessonTakesTheEditorsPlaceAndKeepsItsAnswer) {
  EXPECT_FALSE(shows("lesson"));
  open_from_menu("lesson-mass-error");
  EXPECT_EQ(text_of("lesson-title"), "Mass error");
  EXPECT_FALSE(shows("editors"));
  EXPECT_FALSE(shows("lesson-answer"));
  click("show-answer");
  EXPECT_THAT(text_of("lesson-answer"), HasSubstr("2.1°"));

  enter("scenarios.hold-level.robot.mass", "0.5");
  EXPECT_TRUE(shown().run->verdict.passed);
  click("reset-lesson");
  EXPECT_FALSE(shown().run->verdict.passed);
  EXPECT_FALSE(shows("lesson-answer"));

  click("show-editors");
  EXPECT_TRUE(shows("editors"));
  EXPECT_FALSE(shows("lesson"));
  click("show-lesson");
  EXPECT_TRUE(shows("lesson"));
}

TEST_F(Teaching, NextWalksThroughEveryLessonWithoutAskingToSave) {
  launch("lesson-state-space");
  EXPECT_FALSE(find("previous-lesson")->isEnabled());
  enter("robot.damping", "3");
  for (const ShelvedLesson& lesson : shelved_lessons()) {
    EXPECT_EQ(text_of("lesson-title"), lesson.title.toStdString());
    if (find("next-lesson")->isEnabled()) click("next-lesson");
  }
  EXPECT_EQ(text_of("lesson-title"), "Brown-out");
  for (int i = 0; i < 3; ++i) click("previous-lesson");
  EXPECT_EQ(text_of("lesson-title"), "The wrong way first");
  click("previous-lesson");
  EXPECT_EQ(find<PageTabs>()->current().title(), "How sure");
  click("previous-lesson");
  EXPECT_EQ(text_of("lesson-title"), "LQR weights");
}

TEST_F(Teaching, ALessonTakesMarkdownAndEquations) {
  open_lesson_saying(
      "A **bold** claim:\n\n- $\\omega_n^2 = \\frac{k}{m + 1}$\n- $\\dot x \\le \\sqrt{g}$\n");
  EXPECT_EQ(words_of("lesson-text"), "A bold claim:\nωn2 = k/(m + 1)\nx\u0307 ≤ √g");
  EXPECT_THAT(text_of("lesson-text"), HasSubstr("<sub><i>n</i></sub><sup>2</sup>"));
  EXPECT_THAT(text_of("lesson-text"), HasSubstr("<li"));
}

TEST_F(Teaching, PricesProductsAndCodeAreNoMarkupAndPicturesAreLeftOut) {
  open_lesson_saying("From $5 to $10, m*g*l and `$x$`.![](secret.png) $<b>\\nonesuch{x$");
  EXPECT_EQ(words_of("lesson-text"), "From $5 to $10, m*g*l and $x$. <b > \\nonesuchx");
  EXPECT_THAT(text_of("lesson-text"), Not(HasSubstr("<img")));
}

TEST_F(Teaching, TheLinearisationLessonOverlaysTheLinearModelAndNoOtherDoes) {
  open_from_menu("lesson-linearisation");
  const auto& overlays = window->findChild<Overlays*>()->all();
  enter("scenarios.release.start.angle", "170");
  const auto swing = [&] { return overlays.empty() ? nullptr : overlays[0].find("angle_rad"); };
  wait_until([&] { return swing() != nullptr && swing()->at(0, 1) > 2; });
  // After half of the linear period it is at the other end, and the true one has hardly left.
  EXPECT_NEAR(swing()->at(swing()->row_at(0.55), 1), -170 * degree, 0.01);
  open_from_menu("lesson-mass-error");
  shown();
  EXPECT_TRUE(overlays.empty());
}

TEST_F(Teaching, TheMarkPageScoresATableOfGains) {
  launch("lesson-mass-error");
  show_tab("Mark");
  click("start-mark");
  EXPECT_THAT(text_of("option-refusal"), HasSubstr("First choose"));
  type_into(find("students-work"), write("gains.csv", "student,ki\n<b>first</b>,4\nsecond,0\n"));
  click("start-mark");
  wait_until([this] { return text_of("job-headline") == "1 of 2 submissions pass"; });
  EXPECT_THAT(words_of("marks"), HasSubstr("<b>first</b>"));

  write("gains.csv", "student,kp,ki\nfirst,4,4\n");
  type_into(find("free-keys"), "kp, kd");
  click("start-mark");
  wait_until([this] { return text_of("job-headline") == "0 of 1 submissions pass"; });
}

TEST_F(Teaching, SlidersGiveAVerdictAndNeverReachTheClassUnannounced) {
  launch("lesson-mass-error");
  wait_until([this] { return text_of("lesson-verdict").starts_with("This run fails settling"); });
  enter("controller.ki", "4");
  wait_until([this] { return text_of("lesson-verdict") == "This run passes"; });

  show_tab("Mark");
  type_into(find("students-work"), write("gains.csv", "student,kp\nfirst,4\n"));
  click("start-mark");
  wait_until([this] { return text_of("job-headline") == "1 of 1 submissions pass"; });
  EXPECT_THAT(text_of("marks-unsaved"), HasSubstr("not as it is saved"));

  emit window->findChild<QMenu*>("lessons")->aboutToShow();
  const DialogAnswer answer(path("handout.toml"), QMessageBox::Cancel);
  trigger("export-handout");
  EXPECT_THAT(answer.message(), HasSubstr("with your changes"));
  EXPECT_FALSE(QFileInfo::exists(path("handout.toml")));
}

TEST_F(Teaching, ALessonExportsWithoutItsAnswer) {
  open_from_menu("lesson-mass-error");
  emit window->findChild<QMenu*>("lessons")->aboutToShow();
  const DialogAnswer answer(path("handout.toml"));
  trigger("export-handout");
  EXPECT_THAT(read("handout.toml"), HasSubstr("Double P"));
  EXPECT_THAT(read("handout.toml"), Not(HasSubstr("no P removes it")));
}

TEST_F(Teaching, OnlyTheSlidersOfALessonInAFileAreNotWorthSaving) {
  launch(write("mine.toml", own_lesson));
  enter("scenarios.steady-torque.robot.mass", "1");
  EXPECT_TRUE(is_lesson_only_tried(workspace().document));
  click("show-editors");
  show_tab("Robot");
  enter("robot.mass", "2");  // which has the same label as that slider
  click("show-lesson");
  enter("scenarios.steady-torque.robot.mass", "1.5");
  EXPECT_FALSE(is_lesson_only_tried(workspace().document));
  trigger("save");
  enter("scenarios.steady-torque.robot.mass", "1.2");
  EXPECT_TRUE(is_lesson_only_tried(workspace().document));
}

TEST_F(Teaching, AnEditBeyondTheSlidersIsWorthSaving) {
  launch("lesson-state-space");
  click("show-editors");
  show_tab("Robot");
  enter("robot.mass", "2");
  EXPECT_FALSE(is_lesson_only_tried(workspace().document));
}

TEST_F(Teaching, ATeachersOwnLessonJoinsTheMenuAndItsHtmlStaysText) {
  ASSERT_TRUE(QDir().mkpath(own_lessons_folder()));
  const QString file = own_lessons_folder() + "/mine.toml";
  ASSERT_TRUE(QFile::copy(write("mine.toml", own_lesson), file));
  ASSERT_TRUE(QFile::copy(write("bad.toml", "model = 3"), own_lessons_folder() + "/bad.toml"));
  EXPECT_EQ(shelved_lessons().back().title, "bad.toml (cannot be read)");

  open_from_menu(file);
  EXPECT_EQ(text_of("lesson-title"), "<b>Mine</b> & yours");
  EXPECT_EQ(words_of("lesson-text"), "One line and <i>the next</i>.\nAnother paragraph.");
  EXPECT_FALSE(shows("lesson-predict"));
  enter("scenarios.steady-torque.robot.mass", "1");
  EXPECT_EQ(shown().subject.scenario.robot.size(), 1U);
  EXPECT_EQ(nominal("mass"), 0.5);
}

TEST_F(Teaching, PresentingEnlargesTypeUntilEscape) {
  launch("lesson-state-space");
  const double usual = find("lesson-predict")->font().pointSizeF();
  trigger("present");
  EXPECT_GT(find("lesson-predict")->font().pointSizeF(), 1.4 * usual);
  EXPECT_TRUE(window->isFullScreen());
  EXPECT_LE(window->minimumSizeHint().width(), 1280);
  EXPECT_FALSE(shows("lesson-text"));
  EXPECT_TRUE(shows("chart:Energy"));
  EXPECT_FALSE(shows("chart:Force"));

  press(Qt::Key_Escape);
  EXPECT_DOUBLE_EQ(find("lesson-predict")->font().pointSizeF(), usual);
  EXPECT_FALSE(window->isFullScreen());
  EXPECT_TRUE(shows("lesson-text"));
  EXPECT_TRUE(shows("chart:Force"));
}

TEST_F(Teaching, PresentedTheAnswerTakesTheTextsPlaceAndResetForgetsTheClass) {
  launch("lesson-mass-error");
  trigger("present");
  click("show-text");
  click("show-answer");
  EXPECT_FALSE(shows("lesson-text"));
  enter("scenarios.hold-level.robot.mass", "0.5");
  click("reset-lesson");
  EXPECT_FALSE(workspace().document.is_modified());
}

TEST_F(Teaching, EveryWidgetsTypeFollowsPresenting) {
  launch("lesson-delay");
  std::vector<std::pair<QPointer<QWidget>, double>> usual;
  for (QWidget* widget : window->findChildren<QWidget*>())
    if (widget->property("role") != "headline")
      usual.emplace_back(widget, widget->font().pointSizeF());
  for (const double growth : {1.5, 1.0, 1.5, 1.0}) {
    trigger("present");
    for (const auto& [widget, size] : usual) {
      if (widget.isNull()) continue;
      ASSERT_NEAR(widget->font().pointSizeF(), growth * size, 0.01)
          << widget->metaObject()->className() << ' ' << qPrintable(widget->objectName());
    }
  }
}

TEST_F(Teaching, TheSmallSystemsHaveAPhasePortraitAndNoFloor) {
  for (const char* name : {"pendulum", "mass-spring-damper"}) {
    launch(name);
    const auto pictures = find<PageTabs>()->current().pictures();
    EXPECT_EQ(std::ranges::count(pictures, "Phase portrait", &Picture::title), 1);
    show_tab("Scenario");
    EXPECT_TRUE(shows("add-push"));
    EXPECT_FALSE(shows("add-feature"));
    EXPECT_FALSE(find<PageTabs>()->show_page("agreement"));

    workspace().free_drive.set_on(true);
    QTest::keyPress(find<RobotView>(), Qt::Key_Right);
    const std::size_t target = study().model->looks->charts[0].lines[1].channel;
    wait_until([&] { return playback().current()->is_live() && playback().row()[target] > 0.11; });
    workspace().free_drive.set_on(false);
  }
}

}  // namespace
}  // namespace trundle::ui
