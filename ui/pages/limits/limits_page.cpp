#include "ui/pages/limits/limits_page.h"

#include <QGridLayout>
#include <QTabWidget>

#include "core/analysis/limits/limits_analysis.h"
#include "core/report/words.h"
#include "ui/plots/plot_legend.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/theme.h"

namespace trundle::ui {

LimitsPage::LimitsPage(Workspace& workspace)
    : AnalysisPage(workspace, "limits",
                   {"Limits", "Find limits",
                    "Find the speed and acceleration that every robot in the ranges can "
                    "keep,\nand prove them by driving the worst robots there."}) {
  apply_->setToolTip("Makes the controller ramp its commands at these accelerations");
  apply_->setEnabled(false);
  QWidget* side = make_splitter(Qt::Vertical, {{form_, 57}, {make_evidence(), 43}});
  set_body(make_splitter(Qt::Horizontal, {{or_invitation(make_plots()), 65}, {side, 35}}));

  connect(&document(), &StudyDocument::changed, this, [this] {
    if (has_started_ && document().study().table<LimitsRequest>() != request_) start();
  });
  connect(apply_, &QPushButton::clicked, this, &LimitsPage::apply_to_controller);
  connect(&job(), &AnalysisJob::changed, this, [this] { apply_->setEnabled(job().is_current()); });
  connect(&workspace.playback, &Playback::run_changed, this, &LimitsPage::draw_boundaries);
  connect(&document(), &StudyDocument::remodelled, this, &LimitsPage::start_afresh);
  start_afresh();
}

const Limits& LimitsPage::limits() const { return found<ChartedLimits>().limits; }

void LimitsPage::start_afresh() {
  has_started_ = false;
  proof_->show_plot(Plot{.title{}, .x{}, .y{}, .if_empty = "No limits found yet"});
  singles_->clear();
  styles_->clear();
  form_->forget_limits();
}

QWidget* LimitsPage::make_plots() {
  auto* legend = new PlotLegend;
  legend->show_keys(boundary_keys());
  auto* plots = new QWidget;
  auto* grid = new QGridLayout(plots);
  grid->setContentsMargins({});
  grid->setSpacing(0);
  grid->addWidget(legend, 0, 0, 1, 2);
  int place = 0;
  for (PlotView*& view : boundaries_) {
    view = new PlotView(QString("limits-plot-%1").arg(place + 1), Legend::left_out);
    grid->addWidget(view, 1 + place / 2, place % 2);
    ++place;
  }
  return plots;
}

QWidget* LimitsPage::make_evidence() {
  proof_->describe_with([this](std::size_t index) { return describe(index); });
  connect(proof_, &PlotView::picked, this, &LimitsPage::replay_run);
  singles_->setFont(small_font());
  singles_->setToolTip(plain_tip(
      "The most that one constraint allows while nothing else is going on. Formula is the nominal "
      "robot by the usual short formulas, which leave out casters and load transfer."));
  QWidget* table = make_label_list("Each limit alone", {singles_});
  auto* tabs = new QTabWidget;
  tabs->addTab(proof_, "Proof");
  styles_->setFont(small_font());
  tabs->addTab(make_label_list("Both styles", {styles_}), "Both styles");
  tabs->addTab(table, "Each limit alone");
  return tabs;
}

void LimitsPage::showEvent(QShowEvent* /*event*/) {
  if (!has_started_) start();
  draw_boundaries();
}

void LimitsPage::start() {
  has_started_ = true;
  request_ = document().study().table<LimitsRequest>();
  AnalysisPage::start();
}

void LimitsPage::show_result() {
  form_->show_limits(limits());
  proof_->show_plot(proof_map(limits()));
  singles_->show_table(findings()->report.table("single-limits"));
  styles_->show_table(findings()->report.table("styles"));
  draw_boundaries();
}

void LimitsPage::draw_boundaries() {
  if (findings() == nullptr || !isVisible()) return;
  for (std::size_t i = 0; i < boundaries_.size(); ++i) {
    const LimitPlot& boundaries = found<ChartedLimits>().plots.at(i);
    auto plot = boundary_plot(boundaries);
    if (const ShownRun* run = workspace().playback.current()) {
      const Values robot =
          with_settings(run->subject.configuration.robot, run->subject.scenario.robot);
      plot.lines.push_back(
          {run_on_plot(boundaries.kind, run->model(), robot, run->trace), traced_run_pen});
    }
    boundaries_.at(i)->show_plot(plot);
  }
}

QString LimitsPage::describe(std::size_t proof_run) const {
  const ProofRun& proof = limits().proof[proof_run];
  return as_lines({proof.description,
                   proof.run.verdict.passed && !proof.holds()
                       ? "It " + proof.shortfall + '.'
                       : describe_verdict(*limits().driven, proof.scenario, proof.run),
                   "Click to replay it."});
}

void LimitsPage::replay_run(std::size_t proof_run) {
  const ProofRun& proof = limits().proof[proof_run];
  selection().replay({proof.scenario, proof.configuration, "proof", limits().driven},
                     *limits().engine);
  proof_->highlight(proof_run);
}

/// It leaves the result fresh, since the proof was driven with just these values.
void LimitsPage::apply_to_controller() {
  const auto settings =
      controller_settings(*document().study().model, limits().recommendation.values);
  apply("Apply limits", [&](StudyEditor& editor) {
    for (const Setting& setting : settings) editor.set_controller(setting.index, setting.value);
  });
}

QString LimitsPage::caption() const {
  return document().title() + ", with a margin of " + quantity(limits().margin, unit::percent, 2);
}

}  // namespace trundle::ui
