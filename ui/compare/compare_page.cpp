#include "ui/compare/compare_page.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>
#include <QStackedWidget>

#include <algorithm>

#include "core/io/design_files.h"
#include "ui/compare/comparison_views.h"
#include "ui/compare/contender_list.h"
#include "ui/document/study_shelves.h"
#include "ui/pages/job_bar.h"
#include "ui/pages/option_fields.h"
#include "ui/plots/plot_legend.h"
#include "ui/plots/plot_view.h"
#include "ui/support/last_folder.h"
#include "ui/support/text.h"
#include "ui/support/widgets.h"

namespace trundle::ui {

ComparePage::ComparePage(Workspace& workspace)
    : workspace_(&workspace),
      analysis_(workspace.document, workspace.selection),
      bar_(new JobBar(analysis_)),
      again_(bar_->add_button("Compare", "start-compare", "primary")),
      export_(bar_->add_button("Export…", "export-compare")),
      first_start_(make_button("Compare", "start-compare", "primary")),
      refusal_(new Notice("error", "option-refusal")),
      list_(new ContenderList(workspace.document)),
      robots_(new ParameterField(
          count_option("samples", "Robots", usual_compared_robots, {0, most_compared_robots},
                       "Drawn from each study's own ranges, for the worst case"),
          *refusal_)),
      engine_(make_combo("compare-engine")),
      stack_(new QStackedWidget),
      legend_(new PlotLegend),
      paths_(new PlotView("compare-paths", Legend::left_out)),
      errors_(new PlotView("compare-errors", Legend::left_out)),
      table_(make_label({})),
      warnings_(new Notice("warning", "compare-warnings")) {
  export_->setToolTip("Writes a folder like that of trundle-cli compare");
  stack_->addWidget(make_invitation(
      make_label("Drive the ticked studies along this study's route,\neach with its own "
                 "controller, ranges and gates.",
                 "muted"),
      first_start_));
  stack_->addWidget(make_results());
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(bar_);
  column->addWidget(refusal_);
  column->addWidget(make_splitter(Qt::Horizontal, {{make_choices(), 18}, {stack_, 82}}), 1);

  for (const QPushButton* button : {again_, first_start_})
    connect(button, &QPushButton::clicked, this, &ComparePage::start);
  connect(export_, &QPushButton::clicked, this, [this] { emit export_wanted(exports().front()); });
  connect(&analysis_, &AnalysisJob::result_changed, this, &ComparePage::take_result);
  connect(&analysis_, &AnalysisJob::changed, this, &ComparePage::show_state);
  connect(&workspace.document, &StudyDocument::changed, this, [this] { refusal_->say({}); });
  take_result();
  show_state();
}

QWidget* ComparePage::make_choices() {
  QPushButton* add = make_button("Add a file…", "add-contender");
  connect(add, &QPushButton::clicked, this, &ComparePage::add_file);
  engine_->addItems({"fast", "bullet"});
  auto* options = new QFormLayout;
  options->setContentsMargins(12, 4, 8, 8);
  options->addRow(add);
  options->addRow("Robots", robots_);
  options->addRow("Engine", engine_);
  auto* pane = new QWidget;
  auto* column = new QVBoxLayout(pane);
  column->setContentsMargins({});
  column->addWidget(list_, 1);
  column->addLayout(options);
  return pane;
}

QWidget* ComparePage::make_results() {
  for (PlotView* view : {paths_, errors_}) {
    view->describe_with(
        [this](std::size_t index) { return qt(analysis_.result()->contenders.at(index).name); });
    connect(view, &PlotView::pointed_at, view == paths_ ? errors_ : paths_, &PlotView::highlight);
  }
  auto* plots = new QWidget;
  auto* column = new QVBoxLayout(plots);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(legend_);
  column->addWidget(make_splitter(Qt::Horizontal, {{paths_, 50}, {errors_, 50}}), 1);
  table_->setObjectName("compare-table");
  table_->setTextFormat(Qt::RichText);
  auto* figures = new QScrollArea;
  stack_labels(*figures, {table_, warnings_});
  return make_splitter(Qt::Vertical, {{plots, 66}, {figures, 34}});
}

void ComparePage::add_file() {
  const QString path = QFileDialog::getOpenFileName(this, "Add a study", last_folder(),
                                                    "Study (*.toml);;All files (*)");
  if (path.isEmpty()) return;
  remember_folder_of(path);
  refusal_->say({});
  try {
    list_->add_file(path);
  } catch (const InputError& error) {
    refusal_->say("Not added: " + qt(error.what()));
  }
}

/// That of the scenario on show, or else the study's own, or else skid-steer's.
std::shared_ptr<const Route> ComparePage::route() const {
  if (auto shown = workspace_->selection.subject().scenario.route) return shown;
  if (auto own = own_route(workspace_->document.study())) return own;
  for (const StudyShelf& shelf : study_shelves()) {
    for (const StudyPtr& study : shelf.studies) {
      if (study->source.name == "skid-steer") return own_route(*study);
    }
  }
  throw InputError("there is no route to follow; draw one on the Run page");
}

void ComparePage::start() {
  setFocus();  // which commits a half-typed option
  refusal_->say({});
  try {
    analysis_.start([studies = list_->chosen(), route = route(),
                     engines = Engines(workspace_->selection.engines()),
                     engine = engine_->currentText().toStdString(), robots = robots_->count()](
                        const BatchControl& control, const Analysis<Comparison>::Publish& publish) {
      if (auto found = compare_studies(studies, route, engines, engine, robots, control))
        publish(std::move(*found));
    });
  } catch (const InputError& error) {
    refusal_->say(qt(error.what()));
  }
}

void ComparePage::take_result() {
  const auto& comparison = analysis_.result();
  stack_->setCurrentIndex(comparison ? 1 : 0);
  if (!comparison) return bar_->say("Compare", {});
  const auto& all = comparison->contenders;
  const auto passing =
      std::ranges::count_if(all, [](const Contender& each) { return each.passed == each.robots; });
  bar_->say(
      QString("%1 of %2 keep their gates with every robot").arg(passing).arg(all.size()),
      QString("A route of %1, on %2. The lines are the nominal robots.")
          .arg(quantity(comparison->route->length(), unit::m, 3), qt(all.front().engine->name())));
  paths_->show_plot(compared_paths(*comparison));
  errors_->show_plot(compared_errors(*comparison));
  legend_->show_keys(paths_->plot().legend);
  table_->setText(comparison_table_html(*comparison));
  warnings_->say(comparison_warnings(*comparison));
}

void ComparePage::show_state() {
  const bool has_result = analysis_.result() != nullptr;
  again_->setVisible(has_result && !analysis_.is_running());
  first_start_->setEnabled(!analysis_.is_running());
  export_->setEnabled(has_result);
}

std::vector<Picture> ComparePage::pictures() const {
  if (!analysis_.result()) return {};
  const QString caption = "On " + qt(analysis_.result()->contenders.front().engine->name());
  std::vector<Picture> all{paths_->picture(caption), errors_->picture(caption)};
  for (Picture& picture : all) picture.stem = "compare";
  return all;
}

std::vector<Export> ComparePage::exports() const {
  if (!analysis_.result()) return {};
  const auto write = [comparison = analysis_.result()](const std::filesystem::path& path) {
    const Contender& first = comparison->contenders.front();
    ResultFolder folder(path, *first.study, "compare", *first.engine);
    save_comparison(folder, *comparison);
  };
  return {{"Comparison as a folder of CSV", "compare.csv", true, write, analysis_.is_stale()}};
}

}  // namespace trundle::ui
