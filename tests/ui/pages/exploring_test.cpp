#include "core/analysis/assurance/assurance.h"
#include "core/analysis/sensitivity/sensitivity.h"
#include "core/analysis/tolerance/tolerance.h"
#include "core/analysis/tune/designs.h"
#include "core/analysis/tune/tuning.h"
#include "tests/ui/support/window_test.h"
#include "ui/pages/analysis_page.h"

namespace trundle::ui {
namespace {

/// One short scenario, in which robots with a nearly flat battery fall.
constexpr const char* weak_battery = R"(format = 1
model = "balancer"

[uncertainty]
mass = [2.3, 3.0]
battery_voltage = [0, 13]

[[scenarios]]
name = "lean"
duration = 4
start = { pitch = "2 deg" }
)";

/// A pitch gate that the published weights do not hold.
constexpr const char* tight_gate = R"(format = 1
model = "balancer"

[uncertainty]
mass = [2.3, 3.0]

[gates]
pitch = "1 deg"

[[scenarios]]
name = "nudge"
duration = 4
pushes = [{ at = 0.5, duration = 0.1, force_x = 3, height = "150 mm" }]
)";

// New gains cure most of these robots, but not those that are furthest off balance.
constexpr const char* off_balance = R"(format = 1
model = "balancer"

[uncertainty]
mass = [2.3, 3.0]
com_offset = ["-8 mm", "8 mm"]

[[scenarios]]
name = "stand"
duration = 6
)";

class Exploring : public WindowTest {
 protected:
  void SetUp() override {
    WindowTest::SetUp();
    launch(write("weak.toml", weak_battery));
  }

  template <class Result>
  auto finish() const {
    const auto* page = find<AnalysisPage>();
    wait_until([page] { return !page->job().is_running(); });
    if (page->findings() == nullptr)
      throw std::runtime_error("no result: " + page->job().problem().toStdString());
    return page->findings()->shared<Result>();
  }

  void set_option(const QString& key, const QString& text) const {
    type_into(find("option." + key), text);
  }
  bool is_enabled(const QString& id) const { return find(id)->isEnabled(); }

  /// Writes the page's folder, and reads one of its files.
  std::string export_and_read(const QString& file) const {
    find<AnalysisPage>()->exports().at(0).write(path("out").toStdString());
    return read("out/" + file);
  }
};

TEST_F(Exploring, SearchFindsAFailureThatReplaysAndBecomesACorner) {
  show_tab("Worst case");
  EXPECT_FALSE(is_enabled("export-search"));
  click("start-search");
  const Finding finding = finish<Search>()->findings.at(0);
  EXPECT_THAT(text_of("finding"), HasSubstr("battery"));
  EXPECT_THAT(export_and_read("runs.csv"), HasSubstr(finding.worst.robot.name));

  click("keep-worst");
  EXPECT_EQ(study().configurations.back().name, finding.worst.robot.name);
  EXPECT_FALSE(is_enabled("keep-worst"));
  EXPECT_THAT(text_of("job-status"), Not(HasSubstr("Stale")));

  click("replay-simplest");
  EXPECT_EQ(shown().subject.configuration.robot, finding.simplest.robot.robot);
  show_tab("Robot");
  enter("robot.mass", "2.6");
  show_tab("Worst case");
  EXPECT_THAT(text_of("job-status"), HasSubstr("Stale"));
}

TEST_F(Exploring, ACornerTakesAFreeName) {
  show_tab("Worst case");
  click("start-search");
  const std::string name = finish<Search>()->findings.at(0).worst.robot.name;
  workspace().document.apply("Add", [&](StudyEditor& editor) {
    editor.add_corner({name, study().robot});
  });
  click("keep-worst");
  EXPECT_EQ(study().configurations.back().name, name + "-2");
}

TEST_F(Exploring, SamplingDrawsAnIntervalOnlyForIndependentDraws) {
  show_tab("How sure");
  set_option("samples", "0");
  EXPECT_THAT(text_of("option-refusal"), HasSubstr("Robots"));
  set_option("samples", "64");
  click("start-qualify");
  const auto report = finish<SampledRuns>();
  const Tally& tally = report->qualification.tally;
  EXPECT_EQ(tally.robots, 64U);
  EXPECT_EQ(report->worst_runs.size(), tally.robots - tally.robots_passed);
  const double low = plot("share-interval").boxes.at(0).from.x;
  set_option("confidence", "80");
  EXPECT_GT(plot("share-interval").boxes.at(0).from.x, low);
  EXPECT_THAT(export_and_read("runs.csv"), HasSubstr("sample-64"));

  const Witness worst = report->witness(plot("failure-map").boxes.at(0).item.value_or(0));
  click_plot("failure-map", {0, 0});
  EXPECT_EQ(shown().subject.configuration.robot, worst.robot.robot);

  show_tab("How sure");
  choose("qualify-draws", "sobol");
  click("start-qualify");
  finish<SampledRuns>();
  EXPECT_TRUE(plot("share-interval").boxes.empty());
  EXPECT_THAT(text_of("job-status"), HasSubstr("No interval"));
}

TEST_F(Exploring, CancelLeavesNoResult) {
  show_tab("How sure");
  choose("sample-engine", "bullet");
  set_option("samples", "10000");
  click("start-qualify");
  click("job-cancel");
  EXPECT_THAT(text_of("job-status"), HasSubstr("Cancelled"));
  EXPECT_TRUE(is_enabled("start-qualify"));
  EXPECT_FALSE(is_enabled("export-qualify"));
}

TEST_F(Exploring, SensitivityRanksTheRangesAndItsPointsReplay) {
  show_tab("What matters");
  set_option("samples", "64");
  click("start-sensitivity");
  const auto found = finish<Sensitivity>();
  EXPECT_EQ(plot("sobol-indices").y.categories.back(), "Battery voltage");
  EXPECT_EQ(plot("sensitivity-scatter").x.label, "Battery voltage");
  EXPECT_THAT(export_and_read("sensitivity.csv"), HasSubstr("battery_voltage"));
  const QString other_metric = find<QComboBox>("sensitivity-metric")->itemText(1);
  choose("sensitivity-metric", other_metric);
  EXPECT_EQ(plot("sensitivity-scatter").y.label, other_metric.toStdString());

  choose("scatter-up", "Mass");
  const PlotMark failure = plot("sensitivity-scatter").marks.back();
  EXPECT_EQ(failure.symbol, Symbol::cross);
  click_plot("sensitivity-scatter", failure.at);
  EXPECT_EQ(shown().subject.configuration.robot,
            found->robots.at(failure.item.value_or(0)).configuration.robot);
}

TEST_F(Exploring, AToleranceBecomesTheRangeAndItsEdgeReplays) {
  show_tab("Tolerance");
  choose("tolerance-vary", "Battery voltage");
  set_option("samples", "8");
  click("start-tolerance");
  finish<Tolerance>();
  const double low = extent(plot("pass-curve").regions.at(0).outline, &PlotPoint::x).low;
  EXPECT_GT(low, 0);
  EXPECT_EQ(plot("pass-curve").rules.at(0).value, 0);
  EXPECT_THAT(export_and_read("tolerance.csv"), HasSubstr("battery_voltage"));

  click("apply-tolerance");
  EXPECT_NEAR(plot("pass-curve").rules.at(0).value, low, 1e-3);
  click("replay-low");
  EXPECT_LT(shown().subject.configuration.robot[study().model->robot.index("battery_voltage")],
            low);
}

TEST_F(Exploring, TuningAppliesAsOneUndoStep) {
  launch(write("tight.toml", tight_gate));
  show_tab("Tune");
  set_option("rounds", "2");
  set_option("samples", "16");
  click("start-tune");
  const auto tuning = finish<Tuning>();
  EXPECT_THAT(text_of("tried-designs"), HasSubstr("round-2"));
  EXPECT_FALSE(plot("before-and-after").is_empty());
  EXPECT_THAT(export_and_read("designs.csv"), HasSubstr("round-2"));

  const Values before = study().controller;
  click("apply-tuning");
  EXPECT_NE(study().controller, before);
  EXPECT_FALSE(is_enabled("apply-tuning"));
  show_tab("The study's designs");
  EXPECT_THAT(text_of("kept-designs"), HasSubstr("round-2"));
  workspace().document.history().undo();
  EXPECT_EQ(study().controller, before);
  EXPECT_TRUE(study().table<Designs>().empty());
}

TEST_F(Exploring, ATuningThatLevelsOffSaysWhyItHasFewerRounds) {
  launch(write("off-balance.toml", off_balance));
  show_tab("Tune");
  set_option("rounds", "8");
  set_option("samples", "128");
  click("start-tune");
  EXPECT_LT(finish<Tuning>()->designs.size(), 9);
  EXPECT_THAT(text_of("tuning-early-end"), HasSubstr("of its 8 rounds"));
}

TEST_F(Exploring, StoppingATuningKeepsItsDesigns) {
  show_tab("Tune");
  set_option("rounds", "100");
  set_option("samples", "16");
  click("start-tune");
  wait_until([this] { return find<AnalysisPage>()->findings() != nullptr; });
  click("job-cancel");
  const auto tuning = finish<Tuning>();
  EXPECT_TRUE(tuning->was_stopped);
  EXPECT_THAT(text_of("tried-designs"), HasSubstr("(best)"));
  EXPECT_TRUE(is_enabled("export-tune"));
}

TEST_F(Exploring, AStudyWithoutRangesIsToldWhatToAdd) {
  launch(write("exact.toml", "format = 1\nmodel = \"pendulum\"\n"));
  for (const auto& [tab, command] : {std::pair{"How sure", "qualify"},
                                     {"Worst case", "search"},
                                     {"What matters", "sensitivity"},
                                     {"Tune", "tune"},
                                     {"Bounds", "bounds"}}) {
    show_tab(tab);
    EXPECT_THAT(text_of(QString("refusal-") + command), HasSubstr("[uncertainty]")) << tab;
  }
}

TEST_F(Exploring, EveryPageServesTheOtherRobot) {
  launch(write("cart.toml", small_cart));
  show_tab("Worst case");
  click("start-search");
  finish<Search>();
  for (const auto& [tab, command] : {std::pair{"How sure", "qualify"},
                                     {"What matters", "sensitivity"},
                                     {"Tolerance", "tolerance"},
                                     {"Tune", "tune"}}) {
    show_tab(tab);
    set_option("samples", "16");
    click(QString("start-") + command);
    const AnalysisJob& job = find<AnalysisPage>()->job();
    wait_until([&] { return !job.is_running(); });
    EXPECT_TRUE(job.is_current()) << tab << ": " << job.problem().toStdString();
  }
}

}  // namespace
}  // namespace trundle::ui
