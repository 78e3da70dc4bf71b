#include <QTabWidget>

#include "core/analysis/tune/designs.h"
#include "core/analysis/tune/tune_analysis.h"
#include "ui/pages/analysis_page.h"
#include "ui/pages/page_makers.h"
#include "ui/pages/table_view.h"
#include "ui/pages/tune/tuned_keys_form.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/theme.h"

namespace trundle::ui {
namespace {

/// They would crowd the table, and the keys' bounds beside it have them.
Table without_units(Table designs) {
  for (TableColumn& column : designs.columns) column.unit.symbol = {};
  return designs;
}

/// Tunes the controller for the pass rate, showing each design as it is scored.
class TunePage : public AnalysisPage {
 public:
  explicit TunePage(Workspace& workspace)
      : AnalysisPage(
            workspace, "tune",
            {"Tune", "Tune",
             "Move the ticked keys until as many robots as possible pass.\nGates and ranges stay "
             "as they are, and nothing changes until you apply the result."}) {
    add_option(option::tuning_rounds);
    add_option(option::tuning_robots);
    for (TableView* table : {designs_, kept_designs_}) table->setFont(small_font());
    set_body(make_splitter(Qt::Horizontal, {{keys_, 31}, {make_tabs(), 69}}));
    apply_->setToolTip(
        "Gives the controller the best design, and adds all of them to the study's table");
    keep_when_stopped();
    connect(apply_, &QPushButton::clicked, this, [this] {
      const auto& tuning = found<Tuning>();
      apply("Apply tuning",
            [&](StudyEditor& editor) { adopt_design(editor, tuning.designs, tuning.best); });
    });
    connect(&document(), &StudyDocument::changed, this, &TunePage::show_kept_designs);
    connect(&job(), &AnalysisJob::changed, this, &TunePage::show_whether_applicable);
    show_kept_designs();
    show_whether_applicable();
  }

 private:
  void start() override {
    start_with([keys = keys_->keys()](Job& job) { return tune_keys(job, keys); });
  }

  void show_result() override {
    const auto& tuning = found<Tuning>();
    designs_->show_table(without_units(findings()->report.table("designs")));
    early_end_->say(qt(tuning.early_end()));
    advice_->say(as_lines(tuning.advice));
    comparison_->show_plot(before_and_after_plot(tuning));
  }

  QWidget* make_tabs() {
    auto* tried = new WidgetList("Designs tried");
    tried->add(designs_);
    tried->add(early_end_);
    tried->add(advice_);
    auto* kept = new WidgetList("The study's designs");
    kept->add(kept_designs_);
    auto* tabs = new QTabWidget;
    tabs->setObjectName("tuning-tabs");
    tabs->addTab(or_invitation(make_splitter(Qt::Vertical, {{tried, 50}, {comparison_, 50}})),
                 "This tuning");
    tabs->addTab(kept, "The study's designs");
    return tabs;
  }

  void show_kept_designs() {
    const Study& study = document().study();
    kept_designs_->show_table(without_units(designs_table(*study.model, study.table<Designs>())));
    if (study.table<Designs>().empty())
      kept_designs_->setText(
          "None yet. Applying a tuning keeps its designs and their scores in the study.");
  }

  /// Only to the very study that was tuned, and so only once.
  void show_whether_applicable() {
    const Tuning* tuning = has_result() ? &found<Tuning>() : nullptr;
    apply_->setEnabled(tuning != nullptr && tuning->has_ended() && tuning->best != 0 &&
                       !job().is_running() &&
                       tuning->study->source.text == document().study().source.text);
  }

  TunedKeysForm* keys_ = new TunedKeysForm(document(), refusal());
  QPushButton* apply_ = bar().add_button("Apply", "apply-tuning");
  TableView* designs_ = new TableView("tried-designs", 2);
  Notice* early_end_ = new Notice("muted", "tuning-early-end");
  Notice* advice_ = new Notice("warning", "tuning-advice");
  PlotView* comparison_ = new PlotView("before-and-after");
  TableView* kept_designs_ = new TableView("kept-designs", 2);
};

}  // namespace

Page* make_tune_page(Workspace& workspace) { return new TunePage(workspace); }

}  // namespace trundle::ui
