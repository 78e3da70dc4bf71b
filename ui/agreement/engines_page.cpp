#include "ui/agreement/engines_page.h"

#include <QComboBox>
#include <QSpinBox>
#include <QSplitter>

#include <algorithm>

#include "core/io/agreement_files.h"
#include "ui/agreement/agreement_plot.h"
#include "ui/plots/run_pieces.h"
#include "ui/support/text.h"

namespace trundle::ui {
namespace {

constexpr int usual_compared_robots = 20;
constexpr int most_compared_robots = 1000;
/// The trusted engine's time on one core for a simulated second. The other's does not count.
constexpr double seconds_per_simulated_second = 0.007;

QString estimate_text(const Study& study, std::size_t robots) {
  double simulated = 0;
  for (const Scenario& scenario : study.scenarios) simulated += scenario.options.duration;
  const double seconds =
      static_cast<double>(robots) * simulated * seconds_per_simulated_second / thread_count(0);
  return QString("%1%2 on each engine, about %3")
      .arg(study.ranges.empty() ? "No ranges, so the stored configurations: " : "",
           counted(robots * study.scenarios.size(), "run"),
           qt(format_duration(std::max(seconds, 1.0))));
}

}  // namespace

EnginesPage::EnginesPage(Workspace& workspace)
    : workspace_(&workspace),
      analysis_(workspace.document, workspace.selection),
      bar_(new JobBar(analysis_)),
      compare_(bar_->add_button("Compare", "compare-engines", "primary")),
      export_(bar_->add_button("Export…", "export-agreement")),
      robots_(new QSpinBox),
      estimate_(make_label({}, "muted")),
      replay_on_(make_combo("replay-engine")),
      table_(new DifferenceTable),
      scatter_(new PlotView("engines-scatter")) {
  export_->setToolTip("Writes agreement.csv and each engine's runs to a folder");
  scatter_->describe_with([this](std::size_t run) { return describe(run); });
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(bar_);
  column->addLayout(make_controls());
  column->addWidget(make_splitter(Qt::Horizontal, {{table_, 50}, {scatter_, 50}}), 1);

  connect(compare_, &QPushButton::clicked, this, &EnginesPage::start);
  connect(export_, &QPushButton::clicked, this, [this] { emit export_wanted(exports().front()); });
  connect(robots_, &QSpinBox::valueChanged, this, &EnginesPage::show_state);
  connect(table_, &QTableWidget::itemSelectionChanged, this, &EnginesPage::draw_scatter);
  connect(scatter_, &PlotView::picked, this, &EnginesPage::replay);
  connect(&analysis_, &AnalysisJob::result_changed, this, &EnginesPage::take_result);
  connect(&analysis_, &AnalysisJob::changed, this, &EnginesPage::show_state);
  take_result();
  show_state();
}

QLayout* EnginesPage::make_controls() {
  robots_->setObjectName("compared-robots");
  robots_->setRange(1, most_compared_robots);
  robots_->setValue(usual_compared_robots);
  estimate_->setObjectName("comparison-estimate");
  replay_on_->setMinimumWidth(90);
  const auto caption = [](const QString& text, QWidget* field) {
    field->setAccessibleName(text);
    return new QLabel(text);
  };
  auto* row = new QHBoxLayout;
  row->setContentsMargins(12, 2, 10, 6);
  row->setSpacing(8);
  row->addWidget(caption("Robots", robots_));
  row->addWidget(robots_);
  row->addWidget(estimate_, 1);
  row->addWidget(caption("A click replays on", replay_on_));
  row->addWidget(replay_on_);
  return row;
}

bool EnginesPage::serves(const Model& /*model*/) const {
  return workspace_->selection.engines().size() > 1;
}

std::size_t EnginesPage::robots() const {
  const Study& study = workspace_->document.study();
  return study.ranges.empty() ? study.configurations.size() + 1  // with nominal
                              : static_cast<std::size_t>(robots_->value());
}

void EnginesPage::start() {
  const StudyPtr study = workspace_->document.shared();
  const Engines engines(workspace_->selection.engines());
  analysis_.start([study, engines, count = robots()](const BatchControl& control,
                                                     const Analysis<Agreement>::Publish& publish) {
    QualificationPlan plan = plan_qualification(study, engines.quickest(*study->model));
    if (!study->ranges.empty()) plan.configurations = ConfigurationSet(study, count);
    auto found = compare_engines(std::move(plan), engines.choose(*study->model), control);
    if (found) publish(std::move(*found));
  });
}

void EnginesPage::take_result() {
  const Agreement* agreement = analysis_.result().get();
  table_->show_agreement(agreement);
  draw_scatter();
  replay_on_->clear();
  replay_on_->setEnabled(agreement != nullptr);
  if (!agreement) {
    bar_->say("How far can the fast engine be trusted?",
              "Compare runs the same robots in every scenario on both engines.");
    return;
  }
  replay_on_->addItems({qt(agreement->trusted->name()), qt(agreement->plan.engine->name())});
  bar_->say(QString("The same verdict in %1 of %2")
                .arg(agreement->same_verdicts)
                .arg(counted(agreement->runs.size(), "run")),
            qt(agreement->summary()));
}

void EnginesPage::show_state() {
  const Study& study = workspace_->document.study();
  compare_->setVisible(!analysis_.is_running());
  export_->setEnabled(analysis_.result() != nullptr);
  robots_->setEnabled(!study.ranges.empty());
  estimate_->setText(estimate_text(study, robots()));
}

void EnginesPage::draw_scatter() {
  const auto& agreement = analysis_.result();
  if (agreement != nullptr && table_->currentRow() >= 0) {
    scatter_->show_plot(agreement_plot(*agreement, static_cast<std::size_t>(table_->currentRow())));
    return;
  }
  Plot blank;
  blank.if_empty = "Not compared yet";
  scatter_->show_plot(blank);
}

QString EnginesPage::describe(std::size_t run) const {
  const Agreement& agreement = *analysis_.result();
  const RunPair& pair = agreement.runs[run];
  const Scenario& scenario = agreement.plan.scenarios[pair.scenario];
  const auto on = [&](const Engine& engine, const Run& made) {
    return qt(engine.name()) + ": " + verdict_text(*agreement.plan.study, scenario, made) + '\n';
  };
  return qt(pair.trusted.configuration) + " in " + qt(scenario.name) + '\n' +
         on(*agreement.trusted, pair.trusted) + on(*agreement.plan.engine, pair.tested) +
         "Click to replay it.";
}

void EnginesPage::replay(std::size_t run) {
  const Agreement& agreement = *analysis_.result();
  const QualificationPlan& plan = agreement.plan;
  const RunPair& pair = agreement.runs[run];
  workspace_->selection.replay(
      {plan.scenarios[pair.scenario], plan.configurations[pair.robot], "comparison", plan.study},
      replay_on_->currentIndex() == 0 ? *agreement.trusted : *plan.engine);
  scatter_->highlight(run);
}

std::vector<Picture> EnginesPage::pictures() const {
  if (!analysis_.result()) return {};
  Picture picture = scatter_->picture(workspace_->document.title());
  picture.stem = "engines";
  return {picture};
}

std::vector<Export> EnginesPage::exports() const {
  const auto& agreement = analysis_.result();
  if (!agreement) return {};
  const auto write = [agreement](const std::filesystem::path& path) {
    ResultFolder folder(path, *agreement->plan.study, "agreement", *agreement->plan.engine);
    save_agreement(folder, *agreement);
  };
  return {{"Comparison as a folder of CSV", "agreement.csv", true, write, analysis_.is_stale()}};
}

}  // namespace trundle::ui
