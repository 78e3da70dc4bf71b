#include <QComboBox>
#include <QPlainTextEdit>

#include <cstdlib>

#include "core/run/consent.h"
#include "core/study/format/study_reader.h"
#include "tests/ui/support/dialog_answer.h"
#include "tests/ui/support/window_test.h"

namespace trundle::ui {
namespace {

class Exporting : public WindowTest {
 protected:
  std::string controller_in_c() const {
    show_tab("Export");
    choose("export-format", "The controller in C");
    const auto* page = window->findChild<QPlainTextEdit*>("exported-text");
    click("start-export");
    wait_until([&] { return !page->toPlainText().isEmpty(); });
    return page->toPlainText().toStdString();
  }
};

TEST_F(Exporting, AnotherFormatReplacesTheFileOnShow) {
  EXPECT_THAT(controller_in_c(), HasSubstr("trundle_controller_step"));
  auto* format = find<QComboBox>("export-format");
  format->setCurrentIndex(format->count() - 1);
  wait_until([this] { return text_of("job-headline") == "trundle_controller.h"; });
}

TEST_F(Exporting, ASketchThatLacksWiringIsOfferedAndSaysSo) {
  show_tab("Export");
  choose("export-format", "An Arduino sketch");
  click("start-export");
  wait_until([this] {
    return std::ranges::any_of(window->findChildren<QLabel*>("job-problem"), &QLabel::isVisible);
  });
  EXPECT_THAT(text_of("job-problem"), HasSubstr("needs the robot's wiring"));
}

TEST_F(Exporting, ShowsWhatAMergeChangesInTheUsersOwnFile) {
  workspace().document.open(
      load_study("warehouse", {"uncertainty={}", "configurations=[]", "limits.style=working"}));
  show_tab("Export");
  const auto shows = [this](const char* words) {
    wait_until([&] {
      return window->findChild<QPlainTextEdit*>("exported-text")->toPlainText().contains(words);
    });
  };
  click("start-export");
  shows("vx_max");
  choose("export-ros", "Lyrical");
  choose("export-planner", "Pure Pursuit");
  shows("max_linear_vel");
  const DialogAnswer answer(
      write("own.yaml",
            "controller_server:\n  ros__parameters:\n    FollowPath:\n"
            "      plugin: dwb_core::DWBLocalPlanner\n      max_vel_x: 9.0\n"));
  click("merge-settings");
  shows("-      max_vel_x: 9.0");
  EXPECT_THAT(text_of("job-headline"), HasSubstr("own.yaml"));
}

TEST_F(Exporting, AStudysLibraryRunsOnlyOnceTheUserAgrees) {
  const QString source = write("own.c", controller_in_c());
  ASSERT_EQ(
      std::system(qPrintable(QString("cc -shared -fPIC '%1' -o '%2'").arg(source, path("own.so")))),
      0);
  const QString file =
      write("own.toml",
            "model = 'balancer'\ncontroller = { type = 'plugin' }\n"
            "hardware = { plugin = 'own.so' }\nscenarios = [{ name = 'stand', duration = 2 }]\n");
  for (const auto button : {QMessageBox::No, QMessageBox::Yes}) {
    const DialogAnswer answer(button);
    workspace().document.open(load_study(file.toStdString()));
    wait_until([&] { return !answer.message().empty(); });
    EXPECT_THAT(answer.message(), HasSubstr("own.so"));
    EXPECT_EQ(awaits_consent(study()), button == QMessageBox::No);
  }
  EXPECT_EQ(shown().run.value().outcome.ending, Ending::completed);
}

}  // namespace
}  // namespace trundle::ui
