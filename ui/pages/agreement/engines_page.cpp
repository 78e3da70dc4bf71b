#include <cmath>

#include "core/analysis/agreement/agreement_analysis.h"
#include "core/report/words.h"
#include "ui/pages/analysis_page.h"
#include "ui/pages/page_makers.h"
#include "ui/pages/table_view.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/theme.h"

namespace trundle::ui {
namespace {

/// The quickest engine against the most trusted one, on the same robots in every scenario.
class EnginesPage : public AnalysisPage {
 public:
  explicit EnginesPage(Workspace& workspace)
      : AnalysisPage(workspace, "agreement",
                     {"Engines", "Compare engines",
                      "How far can the fast engine be trusted?\nRun the same robots in every "
                      "scenario on both engines, and compare them."}) {
    add_note(estimate_);
    table_->setAccessibleName("Differences between the engines");
    table_->setFont(small_font());
    table_->choose(0);
    QWidget* differences = make_label_list("Differences", {table_});
    replay_on_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    QWidget* scatter =
        under_options({{"A click replays on", replay_on_}}, make_label({}), scatter_);
    set_body(or_invitation(make_splitter(Qt::Horizontal, {{differences, 57}, {scatter, 43}})));

    scatter_->describe_with([this](std::size_t run) { return describe(run); });
    connect(scatter_, &PlotView::picked, this, &EnginesPage::replay_run);
    connect(table_, &TableView::row_chosen, this, &EnginesPage::draw_scatter);
    connect(robots_, &ParameterField::value_changed, this, &EnginesPage::show_estimate);
    connect(&document(), &StudyDocument::changed, this, &EnginesPage::show_estimate);
    show_estimate();
  }

 private:
  void show_result() override {
    const auto& agreement = found<Agreement>();
    const Table& all = findings()->report.table("differences");
    Table measured = all;
    measured.rows.clear();
    shown_metrics_.clear();
    for (std::size_t i = 0; i < all.rows.size(); ++i) {
      // The first stays, so that there is always one to plot.
      if (i > 0 && std::isnan(agreement.on_flat_ground[i].largest) &&
          std::isnan(agreement.elsewhere[i].largest))
        continue;
      measured.rows.push_back(all.rows[i]);
      shown_metrics_.push_back(i);
    }
    table_->show_table(std::move(measured));
    draw_scatter();
    offer(*replay_on_, {{qt(agreement.trusted->name())}, {qt(agreement.plan.engine->name())}});
  }

  void show_estimate() {
    // The trusted engine's time on one core for a simulated second. The other's does not count.
    constexpr double cost = 0.007;
    const Study& study = document().study();
    const bool has_ranges = !study.ranges.empty();
    const std::size_t robots = has_ranges ? robots_->count() : study.configurations.size() + 1;
    double simulated = 0;
    for (const Scenario& scenario : study.scenarios) simulated += scenario.options.duration;
    const double seconds = static_cast<double>(robots) * simulated * cost / thread_count(0);
    robots_->setEnabled(has_ranges);
    estimate_->setText(QString("%1%2 on each engine, about %3")
                           .arg(has_ranges ? "" : "No ranges, so the study's own robots: ",
                                counted(robots * study.scenarios.size(), "run"),
                                qt(format_duration(std::max(seconds, 1.0)))));
  }

  void draw_scatter() {
    scatter_->show_plot(
        agreement_plot(found<Agreement>(), shown_metrics_.at(table_->chosen().value_or(0))));
  }

  QString describe(std::size_t run) const {
    const auto& agreement = found<Agreement>();
    const RunPair& pair = agreement.runs[run];
    const Scenario& scenario = agreement.plan.scenarios[pair.scenario];
    const auto on = [&](const Engine& engine, const Run& made) {
      return std::string(engine.name()) + ": " +
             describe_verdict(*agreement.plan.study, scenario, made) + '\n';
    };
    return qt(pair.trusted.configuration + " in " + scenario.name + '\n' +
              on(*agreement.trusted, pair.trusted) + on(*agreement.plan.engine, pair.tested) +
              "Click to replay it.");
  }

  void replay_run(std::size_t run) {
    const auto& agreement = found<Agreement>();
    const QualificationPlan& plan = agreement.plan;
    const RunPair& pair = agreement.runs[run];
    selection().replay(
        {plan.scenarios[pair.scenario], plan.configurations[pair.robot], "comparison", plan.study},
        replay_on_->currentIndex() == 0 ? *agreement.trusted : *plan.engine);
    scatter_->highlight(run);
  }

  ParameterField* robots_ = add_option(robots_on_both).field();
  QLabel* estimate_ = make_label({}, "muted", "comparison-estimate");
  QComboBox* replay_on_ = make_combo("replay-engine");
  TableView* table_ = new TableView("engine-differences", 3);
  std::vector<std::size_t> shown_metrics_;  ///< by row: those that this robot has
  PlotView* scatter_ = new PlotView("engines-scatter");
};

}  // namespace

Page* make_engines_page(Workspace& workspace) { return new EnginesPage(workspace); }

}  // namespace trundle::ui
