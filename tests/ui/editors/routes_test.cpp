#include <QListWidget>

#include "core/analysis/compare/comparison.h"
#include "core/study/looks.h"
#include "tests/ui/support/dialog_answer.h"
#include "tests/ui/support/window_test.h"
#include "ui/document/study_shelves.h"
#include "ui/pages/compare/compare_page.h"
#include "ui/scene/route_painter.h"
#include "ui/scene/route_view.h"
#include "ui/scene/wheel_gauges.h"

namespace trundle::ui {
namespace {

std::string small_base(const std::string& model) {
  return "format = 1\nmodel = \"" + model + R"("
[uncertainty]
mass = [28, 32]

[[scenarios]]
name = "corner"
duration = 10
route = { waypoints = [[0, 0], [2, 0], [2, 1.5]], corner_radius = 1 }

[[scenarios]]
name = "ahead"
duration = 2
commands = [{ at = 0, speed = 0.5 }]
)";
}

class BaseWindow : public WindowTest {
 protected:
  void SetUp() override {
    WindowTest::SetUp();
    open_base("mecanum");
  }

  void open_base(const std::string& model) {
    launch(write("base.toml", small_base(model)));
    choose("engine", "fast");
  }

  const Scenario& scenario() const { return workspace().selection.subject().scenario; }
  const std::vector<Waypoint>& waypoints() const { return scenario().route->waypoints(); }
  RouteView* plan() const { return find<RouteView>(); }

  QPoint on_plan(double x, double y) const {
    shown();
    plan()->repaint();
    return plan()->to_screen().map(QPointF(x, y)).toPoint();
  }

  void compare() const {
    click("start-compare");
    wait_until([this] { return !find<ComparePage>()->job().is_running(); });
  }
};

TEST_F(BaseWindow, TheMouseAddsMovesAndDeletesWaypointsInOneStepEach) {
  click("draw-route");
  QTest::mouseClick(plan(), Qt::LeftButton, {}, on_plan(3, 2));
  ASSERT_EQ(waypoints().size(), 4U);
  drag(plan(), on_plan(3, 2), on_plan(0, 2));
  EXPECT_NEAR(waypoints().back().x, 0, 0.06);
  EXPECT_NEAR(waypoints().back().y, 2, 0.06);
  QTest::mouseClick(plan(), Qt::LeftButton, {}, on_plan(1, 0));
  EXPECT_NEAR(waypoints().at(1).x, 1, 0.06);
  QTest::mouseClick(plan(), Qt::RightButton, {}, on_plan(2, 0));
  EXPECT_EQ(waypoints().size(), 4U);
  EXPECT_EQ(workspace().document.history().count(), 4);
  EXPECT_TRUE(std::isfinite(
      shown().run->outcome.metrics[study().model->metric_index("route_time_s")].value));
  press(Qt::Key_Escape);
  EXPECT_FALSE(plan()->is_drawing());
}

TEST_F(BaseWindow, DrawingReplacesCommandsAndKeepsTwoWaypoints) {
  choose("scenario", "ahead");
  click("draw-route");
  QTest::mouseClick(plan(), Qt::LeftButton, {}, on_plan(4, 1));
  EXPECT_TRUE(scenario().commands.empty());
  EXPECT_GT(scenario().options.duration, 7);
  press(Qt::Key_Delete);
  EXPECT_EQ(waypoints().size(), 2U);
  EXPECT_THAT(text_of("drawing-notes"), HasSubstr("at least two waypoints"));
}

TEST_F(BaseWindow, TheMouseDrawsAWallThatIsJudgedAtOnce) {
  click("draw-route");
  choose("draw-tool", "Wall");
  drag(plan(), on_plan(1, -0.8), on_plan(1, 0.8));
  ASSERT_EQ(scenario().barriers.size(), 1U);
  EXPECT_EQ(failed_gate_names(*study().model, *shown().run), "clearance");
  drag(plan(), on_plan(1, 0.8), on_plan(2, -0.8));
  EXPECT_TRUE(shown().run->verdict.passed);
  drag(plan(), on_plan(1.5, -0.8), on_plan(1.5, -0.6));
  EXPECT_EQ(scenario().barriers[0].points.size(), 3U);
  QTest::mouseClick(plan(), Qt::RightButton, {}, on_plan(1.5, -0.6));
  QTest::mouseClick(plan(), Qt::RightButton, {}, on_plan(1, -0.8));
  EXPECT_TRUE(scenario().barriers.empty());
  EXPECT_EQ(workspace().document.history().count(), 5);
}

TEST_F(BaseWindow, TheMouseSpansZonesThresholdsAndGaps) {
  click("draw-route");
  choose("draw-tool", "Keep-out zone");
  drag(plan(), on_plan(0, 1), on_plan(1, 2));
  ASSERT_EQ(scenario().barriers.size(), 1U);
  EXPECT_TRUE(scenario().barriers[0].is_zone());
  choose("draw-tool", "Threshold");
  drag(plan(), on_plan(-0.5, 1), on_plan(-0.8, 2));
  choose("draw-tool", "Gap");
  drag(plan(), on_plan(2.6, 0), on_plan(2.8, 1));
  drag(plan(), on_plan(2.8, 1), on_plan(2.9, 2));
  ASSERT_EQ(scenario().features.size(), 2U);
  EXPECT_NEAR(scenario().features[0].x_from, -0.8, 0.03);
  EXPECT_NEAR(scenario().features[1].x_from, 2.6, 0.03);
  EXPECT_NEAR(scenario().features[1].y_to, 2, 0.03);
  QTest::mouseClick(plan(), Qt::RightButton, {}, on_plan(2.6, 0));
  ASSERT_EQ(scenario().features.size(), 1U);
  EXPECT_EQ(scenario().features[0].shape, Feature::Shape::threshold);
}

TEST_F(BaseWindow, TheKeyboardEditsAWall) {
  show_tab("Scenario");
  click("add-walls");
  type_into(find("scenarios.corner.walls.1.points"), "[[0, -2], [4, -2], [4, 3]]");
  enter("scenarios.corner.walls.1.thickness", "120");
  EXPECT_EQ(scenario().barriers.at(0),
            (Barrier{Barrier::Kind::wall, {{0, -2}, {4, -2}, {4, 3}}, 0.12}));
  type_into(find("scenarios.corner.walls.1.points"), "[[0, -2]]");
  EXPECT_THAT(text_of("form-error"), HasSubstr("two points"));
}

TEST_F(BaseWindow, TheKeyboardEditsARoute) {
  show_tab("Scenario");
  type_into(find("waypoint.3.y"), "250 cm");
  click("add-waypoint");
  click("remove-waypoint.1");
  enter("scenarios.corner.route.corner_radius", "0.4");
  EXPECT_EQ(waypoints(), (std::vector<Waypoint>{{2, 0}, {2, 2.5}, {2, 3.5}}));
  EXPECT_EQ(scenario().route->corner_radius(), 0.4);
  click("remove-route");
  EXPECT_EQ(scenario().route, nullptr);
}

TEST_F(BaseWindow, LoadsWaypointsOrSaysWhyNot) {
  show_tab("Scenario");
  {
    const DialogAnswer answer(write("bad.csv", "x,y\n0,0\n1,far\n"));
    click("load-waypoints");
  }
  EXPECT_THAT(text_of("form-error"), HasSubstr("line 3"));
  const DialogAnswer answer(write("good.csv", "x,y\n0,0\n9,0\n"));
  click("load-waypoints");
  EXPECT_EQ(scenario().route->length(), 9);
  EXPECT_GT(scenario().options.duration, 9 / controller("max_speed"));
}

TEST_F(BaseWindow, ACarWarnsOfATightBendAndCannotBeToldToGoSideways) {
  open_base("ackermann");
  show_tab("Scenario");
  enter("scenarios.corner.route.corner_radius", "0.1");
  EXPECT_THAT(text_of("warnings"), HasSubstr("tighter than"));
  choose("scenario", "ahead");
  EXPECT_NO_THROW(find("scenarios.ahead.commands.1.speed"));
  EXPECT_ANY_THROW(find("scenarios.ahead.commands.1.sideways_speed"));
}

TEST_F(BaseWindow, TheCorridorHoldsTheRouteAndTheGaugesFollowTheCursor) {
  wait_until([this] { return playback().spread() != nullptr; });
  const QPolygonF corridor = corridor_outline(playback());
  EXPECT_TRUE(corridor.containsPoint({0.5, 0.15}, Qt::WindingFill));
  EXPECT_FALSE(corridor.containsPoint({0.5, 0.6}, Qt::WindingFill));

  shown();
  playback().set_playing(false);
  playback().seek(0.3);
  const auto speeding_up = find<WheelGauges>()->gauges();
  playback().seek(10);
  ASSERT_EQ(speeding_up.size(), 4U);
  EXPECT_GT(speeding_up[0].friction_use, find<WheelGauges>()->gauges()[0].friction_use + 0.05);
}

TEST_F(BaseWindow, PolarGainsShowOnlyUnderThatFollower) {
  EXPECT_ANY_THROW(find("controller.k_rho"));
  choose("choice", "polar", find("controller.follower"));
  EXPECT_NO_THROW(find("controller.k_rho"));
}

TEST_F(BaseWindow, DrivesSideways) {
  click("free-drive");
  QTest::keyPress(window->windowHandle(), Qt::Key_Q);
  wait_until([this] {
    return playback().current() != nullptr && playback().current()->is_live() &&
           playback().row()[channel::y] > 0.1;
  });
  EXPECT_NEAR(playback().row()[channel::x], 0, 0.02);
}

TEST_F(BaseWindow, NineChartsFitALaptopScreen) {
  open_base("swerve");
  shown();
  const std::vector<std::size_t> charts = charts_in_use(study());
  for (const std::size_t chart : std::span(charts).subspan(3))
    trigger("show-chart:" +
            QString::fromStdString(std::string(study().model->looks->charts[chart].title)));
  EXPECT_EQ(find("chart:Steering")->y(), find("chart:Sideways speed")->y());
  EXPECT_LE(window->minimumSizeHint().width(), 1350);
  EXPECT_LE(window->minimumSizeHint().height(), 700);
}

TEST_F(BaseWindow, PicksFrictionByWheelAndFloor) {
  show_tab("Ranges");
  click("pick-friction");
  choose("friction-wheel", "mecanum");
  QTest::keyClick(find("floor:gravel"), Qt::Key_Space);
  EXPECT_THAT(text_of("friction-guess"), HasSubstr("no usual friction"));
  choose("friction-wheel", "rubber");
  click("set-friction");
  EXPECT_DOUBLE_EQ(nominal("friction"), 0.725);
  EXPECT_DOUBLE_EQ(study().range_of(study().model->robot.index("friction"))->span.low, 0.48);
}

TEST_F(BaseWindow, OffersEveryBuiltInAndPreset) {
  for (const StudyShelf& shelf : study_shelves()) EXPECT_FALSE(shelf.studies.empty());
  choose("study", "race-car");
  EXPECT_EQ(study().model->name, "ackermann");
}

TEST_F(BaseWindow, SizingFollowsTheDutyAndExports) {
  shown();
  show_tab("Sizing");
  wait_until([this] { return text_of("live-headline").find("is enough") != std::string::npos; });
  EXPECT_EQ(plot("sizing-motor").lines.size(), 6U);
  enter("sizing.grade", "40");
  wait_until([this] { return text_of("live-headline").find("falls short") != std::string::npos; });
  EXPECT_THAT(text_of("sizing-verdict"), HasSubstr("torque a wheel"));

  shown();
  const DialogAnswer answer(path("."), QMessageBox::Save);
  click("export-size");
  EXPECT_THAT(exported("size.csv"), HasSubstr("wheel_torque"));
}

TEST_F(BaseWindow, ComparesTickedStudiesAndFilesOnItsOwnRoute) {
  show_tab("Compare");
  {
    const DialogAnswer answer(path("small.toml"));
    click("add-contender");
  }
  EXPECT_THAT(text_of("option-refusal"), HasSubstr("follows no routes"));
  {
    const DialogAnswer answer(write("car.toml", small_base("ackermann")));
    click("add-contender");
  }
  for (QListWidgetItem* item : find<QListWidget>("contenders")->findItems("s", Qt::MatchStartsWith))
    item->setCheckState(Qt::Unchecked);
  type_into(find("option.samples"), "2");
  compare();

  const auto& found = find<ComparePage>()->found<Comparison>();
  EXPECT_EQ(found.route->waypoints(), waypoints());
  EXPECT_EQ(found.contenders.front().name, "base");
  EXPECT_EQ(found.contenders.back().name, "car");
  EXPECT_EQ(plot("compare-errors").lines.size(), 6U);
  EXPECT_THAT(text_of("compare-table"), Not(HasSubstr("swerve")));

  const DialogAnswer answer(path("."));
  click("export-compare");
  EXPECT_THAT(exported("compare.csv"), HasSubstr("car,ackermann,fast,3"));
}

}  // namespace
}  // namespace trundle::ui
