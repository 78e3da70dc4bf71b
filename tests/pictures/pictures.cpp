// The manual's pictures, each made by using the real window.

#include "tests/pictures/pictures.h"

namespace trundle::ui {
namespace {

TEST_F(Pictures, Window) {
  open("balancer");
  pause_at(4.3);
  click("qualify");
  save("window");
}

/// The README's animation: a push is played, and then a weight is changed under the envelope.
TEST_F(Pictures, Tour) {
  int frames = 0;
  const auto next_frame = [&] { return QString("tour.frame%1").arg(frames++, 3, 10, QChar('0')); };
  const auto play = [&](double from, double to) {
    for (int frame = 0; from + 0.08 * frame < to; ++frame) {
      pause_at(from + 0.08 * frame);
      save_now(next_frame());
    }
  };
  open("balancer", {1280, 680});
  pause_at(3.6);
  finish();
  play(3.6, 6.2);
  for (const char* weight : {"40", "24", "12", "6", "3"}) {
    enter("controller.q_distance", weight);
    pause_at(6.2);
    finish();
    for (int held = 0; held < 5; ++held) save_now(next_frame());
  }
  play(3.6, 6.2);
}

TEST_F(Pictures, Sweep) {
  open("diff-drive");
  press(Qt::Key_F7);
  wait_until([this] { return find("accept-sweep")->isEnabled(); });
  click("accept-sweep");
  save("sweep");
}

TEST_F(Pictures, Lesson) {
  open("lesson-linearisation");
  set_presenting(true);
  window->showNormal();
  window->resize(1280, 720);
  enter("scenarios.release.start.angle", "150");
  pages().current().setFocus();
  pause_at(0.8);
  save("lesson");
}

TEST_F(Pictures, Limits) {
  open("warehouse");
  show_tab("Limits");
  save("limits");
}

TEST_F(Pictures, LinearAndBounds) {
  open("balancer");
  show_tab("Linear");
  wait_until([this] { return is_at_rest() && !text_of("linear-further").empty(); });
  save("linear");
  show_tab("Bounds");
  save("bounds");
}

TEST_F(Pictures, RouteAndCompare) {
  open("ackermann");
  show_tab("Scenario");
  click("draw-route");
  pause_at(5);
  save("route");
  show_tab("Compare");
  start_page();
  save("compare");
}

TEST_F(Pictures, Tutorial) {
  open("balancer", {1366, 768});
  pause_at(0);
  show_tab("How sure");
  start_page();
  save("tutorial-sampled");

  show_tab("Worst case");
  start_page();
  save("tutorial-search");

  show_tab("What matters");
  choose("sensitivity-metric", "RMS current");
  start_page();
  save("tutorial-sensitivity");

  show_tab("Tune");
  start_page();
  finish();
  click("apply-tuning");
  save("tutorial-tune");

  show_tab("Tolerance");
  choose("tolerance-vary", "Forward offset");
  start_page();
  save("tutorial-tolerance");
  click("apply-tolerance");

  show_tab("How sure");
  start_page();
  finish();
  const QWidget* interval = find("share-interval");
  save("tutorial-cured", interval->mapTo(window.get(), interval->rect().bottomLeft()).y());
}

}  // namespace
}  // namespace trundle::ui
