// Every page with a result, in both themes and at two sizes, for a person to look through.

#include <QDir>

#include "tests/pictures/pictures.h"
#include "tests/ui/support/dialog_answer.h"
#include "ui/widgets/theme/theme.h"

namespace trundle::ui {
namespace {

class Gallery : public Pictures, public testing::WithParamInterface<Theme> {
 protected:
  void SetUp() override {
    apply_theme(GetParam());
    Pictures::SetUp();
  }
  void TearDown() override { apply_theme(Theme::light); }

  static QString theme() { return GetParam() == Theme::dark ? "dark" : "light"; }

  void save_page() const {
    finish();
    for (const QSize size : {QSize(1920, 1080), QSize(1366, 768)}) {
      window->resize(size);
      QTest::qWait(200);
      save_now(QString("%1-%2-%3").arg(theme()).arg(size.width()).arg(pages().current().title()));
    }
  }

  void save_started(std::initializer_list<const char*> titles) const {
    for (const char* title : titles) {
      show_tab(title);
      start_page();
      save_page();
    }
  }
};

TEST_P(Gallery, OfABalancer) {
  qualify();
  save_page();
  for (const char* title : {"Linear", "Bounds"}) {
    show_tab(title);
    save_page();
  }
  save_started({"Engines", "How sure", "Worst case", "What matters", "Tolerance", "Tune"});
}

TEST_P(Gallery, OfACart) {
  launch(write("cart.toml", small_cart));
  press(Qt::Key_F7);
  wait_until([this] { return find("accept-sweep")->isEnabled(); });
  click("accept-sweep");
  save_page();
  for (const char* title : {"Integrators", "Limits"}) {
    show_tab(title);
    save_page();
  }
  save_started({"Sizing", "Compare", "Export"});

  show_tab("Calibrate");
  for (const char* step : {"taped-squares", "taped-spin", "taped-straight"}) click(step);
  type_into(find("option.spin_measured"), "1750");
  type_into(find("option.measured"), "4.94");
  save_started({"Calibrate"});
  show_tab("Mark");
  type_into(find("students-work"),
            write("gains.csv", "student,kp_speed\nfirst,8\nsecond,0\nthird,a lot of gain\n"));
  save_started({"Mark"});
}

TEST_P(Gallery, OfTheUsersFiles) {
  const QDir source(QApplication::applicationDirPath() + "/../../..");
  launch("hobby-balancer");
  show_tab("Firmware");
  {
    const DialogAnswer answer(source.filePath("resources/sketches/balance/balance.ino"));
    click("load-firmware");
  }
  save_page();

  launch("hobby-rover");
  show_tab("Fit");
  {
    const DialogAnswer answer(source.filePath("tests/samples/logs/motor-pwm-step.csv"));
    click("choose-logs");
  }
  save_started({"Fit"});
  {
    const DialogAnswer answer(source.filePath("docs/examples/cart.urdf.xacro"));
    trigger("import");
  }
  save_page();
  trigger("page-help");
  EXPECT_TRUE(find("manual-window")->grab().save(theme() + "-manual.png"));
}

INSTANTIATE_TEST_SUITE_P(Themes, Gallery, testing::Values(Theme::light, Theme::dark));

}  // namespace
}  // namespace trundle::ui
