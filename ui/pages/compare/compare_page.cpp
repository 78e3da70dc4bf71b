#include "ui/pages/compare/compare_page.h"

#include <QFileDialog>
#include <QFileInfo>
#include <QListWidget>
#include <QScrollArea>

#include "core/analysis/compare/compare_analysis.h"
#include "core/analysis/compare/comparison_views.h"
#include "core/study/format/study_reader.h"
#include "core/study/looks.h"
#include "ui/document/study_shelves.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/widgets.h"

namespace trundle::ui {

/// The studies to be ticked for a comparison with the open one.
class ContenderList : public QListWidget {
 public:
  explicit ContenderList(const Workspace& workspace) : workspace_(&workspace) {
    setObjectName("contenders");
    setAccessibleName("Studies to compare");
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    open_->setFlags(Qt::ItemIsEnabled);
    open_->setCheckState(Qt::Checked);
    pinned_->setCheckState(Qt::Checked);
    for (const StudyShelf& shelf : study_shelves()) {
      QListWidgetItem* heading = add_shelf_heading(shelf.heading);
      for (const StudyPtr& study : shelf.studies) {
        auto* entry = new QListWidgetItem(qt(study->source.name), this);
        entry->setToolTip(plain_tip(qt(study->description)));
        built_ins_.push_back({entry, heading, study});
      }
    }
    connect(&workspace.document, &StudyDocument::file_changed, this, &ContenderList::follow_study);
    connect(&workspace.envelope, &LiveEnvelope::changed, this, &ContenderList::follow_pin);
    follow_pin();
  }

  /// Lists the built-in studies that could take part, and ticks the usual ones.
  void offer_for(bool is_on_route) {
    const std::pair wanted(is_on_route, workspace_->document.study().model->name);
    if (std::exchange(offered_, wanted) == wanted) return;
    for (const BuiltIn& each : built_ins_) {
      const Model& model = *each.study->model;
      const bool is_usual = is_on_route && model.looks->shelf == Looks::Shelf::bases &&
                            each.study->source.name == model.name;
      each.entry->setCheckState(is_usual ? Qt::Checked : Qt::Unchecked);
    }
    follow_study();
  }

  /// Lists it, ticked. Throws InputError if it cannot be read, or cannot follow a route that it
  /// must.
  void add_file(const QString& path) {
    const Study study = load_study(path.toStdString());
    if (const std::string why = follows_no_routes(study); offered_.first && !why.empty())
      throw InputError(why, {}, study.source.name);
    if (files_.empty()) add_shelf_heading("Files");
    auto* entry = new QListWidgetItem(QFileInfo(path).fileName(), this);
    entry->setToolTip(plain_tip(path));
    entry->setCheckState(Qt::Checked);
    files_.emplace_back(entry, path);
    scrollToItem(entry);
  }

  /// The open study first. Files are read afresh, so this may throw InputError.
  std::vector<StudyPtr> chosen() const {
    const auto is_ticked = [](const QListWidgetItem* entry) {
      return entry->checkState() == Qt::Checked && !entry->isHidden();
    };
    std::vector<StudyPtr> studies{workspace_->document.shared()};
    if (const auto& pinned = workspace_->envelope.pinned(); pinned && is_ticked(pinned_))
      studies.push_back(pinned->study);
    for (const BuiltIn& each : built_ins_) {
      if (is_ticked(each.entry)) studies.push_back(each.study);
    }
    for (const auto& [entry, path] : files_) {
      if (!is_ticked(entry)) continue;
      Study study = load_study(path.toStdString());
      study.source.trusted = studies.front()->source.trusted;
      studies.push_back(std::make_shared<const Study>(std::move(study)));
    }
    return studies;
  }

  /// For those of `studies` that are not known by their files' names.
  ContenderNames names_among(const std::vector<StudyPtr>& studies) const {
    const auto& pinned = workspace_->envelope.pinned();
    if (!pinned || studies.size() < 2 || studies[1] != pinned->study) return {};
    return {"", "pinned design"};
  }

 private:
  struct BuiltIn {
    QListWidgetItem* entry;
    QListWidgetItem* heading;
    StudyPtr study;
  };

  QListWidgetItem* add_shelf_heading(const QString& text) {
    auto* heading = new QListWidgetItem(text, this);
    heading->setFlags(Qt::NoItemFlags);
    return heading;
  }

  void follow_pin() {
    const bool is_pinned = workspace_->envelope.pinned().has_value();
    if (pinned_->isHidden() == is_pinned) pinned_->setHidden(!is_pinned);
  }

  bool could_take_part(const Model& model) const {
    const Model& open = *workspace_->document.study().model;
    if (offered_.first) return model.follows_routes();
    return model.name == open.name || (model.has_floor() && open.has_floor() &&
                                       model.follows_routes() == open.follows_routes());
  }

  /// A built-in that is open is not offered a second time.
  void follow_study() {
    open_->setText(workspace_->document.title() + " (open)");
    const StudySource& open = workspace_->document.study().source;
    for (const BuiltIn& each : built_ins_) each.heading->setHidden(true);
    for (const BuiltIn& each : built_ins_) {
      const bool is_open = open.is_built_in && open.name == each.study->source.name;
      each.entry->setHidden(is_open || !could_take_part(*each.study->model));
      if (!each.entry->isHidden()) each.heading->setHidden(false);
    }
  }

  const Workspace* workspace_;
  QListWidgetItem* open_ = new QListWidgetItem(this);
  QListWidgetItem* pinned_ = new QListWidgetItem("pinned design", this);
  std::vector<BuiltIn> built_ins_;
  std::vector<std::pair<QListWidgetItem*, QString>> files_;
  std::pair<bool, std::string_view> offered_{};  ///< whether on a route, and beside which robot
};

ComparePage::ComparePage(Workspace& workspace)
    : AnalysisPage(
          workspace, "compare",
          {"Compare", "Compare",
           "Run the ticked studies beside the open one,\neach with its own controller, "
           "ranges and gates.\nTo compare two tunings, pin the first and then change the gains."}),
      list_(new ContenderList(workspace)) {
  add_option("Scenario", scenario_);
  scenario_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  connect(scenario_, &QComboBox::currentIndexChanged, this,
          [this] { list_->offer_for(is_on_route()); });
  connect(&workspace.document, &StudyDocument::opened, this, [this] {
    const QSignalBlocker blocker(scenario_);
    scenario_->clear();
  });
  connect(&workspace.document, &StudyDocument::changed, this, &ComparePage::offer_scenarios);
  offer_scenarios();
  add_option(option::compared_robots);
  add_option("Engine", engine_);
  set_body(
      make_splitter(Qt::Horizontal, {{make_choices(), 18}, {or_invitation(make_results()), 82}}));
}

/// And the engines. A robot that can follow a route is offered one first.
void ComparePage::offer_scenarios() {
  const Study& study = document().study();
  const bool is_fresh = scenario_->count() == 0;
  std::vector<ListItem> scenarios;
  scenarios.reserve(study.scenarios.size() + 1);
  if (study.model->follows_routes()) scenarios.push_back({"Along a route"});
  for (int i = 0; const Scenario& each : study.scenarios) scenarios.push_back({qt(each.name), i++});
  offer(*scenario_, scenarios);
  if (is_fresh && !study.model->follows_routes())
    scenario_->setCurrentIndex(std::max(0, scenario_->findText(qt(study.opening_scenario))));
  list_->offer_for(is_on_route());

  const Engines& engines = selection().all_engines();
  const Engine& quickest = engines.quickest(*study.model);
  const Engine& trusted = engines.choose(*study.model);
  std::vector<ListItem> both{{qt(quickest.name())}};
  if (&trusted != &quickest) both.push_back({qt(trusted.name())});
  offer(*engine_, both);
}

bool ComparePage::is_on_route() const { return !chosen_index(*scenario_); }

QWidget* ComparePage::make_choices() {
  QPushButton* add = make_button("Add a file…", "add-contender");
  connect(add, &QPushButton::clicked, this, &ComparePage::add_file);
  auto* pane = new QWidget;
  auto* column = new QVBoxLayout(pane);
  column->setContentsMargins(4, 0, 4, 8);
  column->addWidget(list_, 1);
  column->addWidget(add, 0, Qt::AlignHCenter);
  return pane;
}

QWidget* ComparePage::make_results() {
  for (PlotView* view : plots_) {
    view->describe_with(
        [this](std::size_t index) { return qt(found<Comparison>().contenders.at(index).name); });
    for (const PlotView* other : plots_) {
      if (other != view) connect(other, &PlotView::pointed_at, view, &PlotView::highlight);
    }
  }
  for (PlotView* view : plots_) {
    view->setMinimumHeight(90);
    plot_box_->addWidget(view, 1);
  }
  plot_box_->setSpacing(0);
  differences_->setContentsMargins(0, 10, 0, 0);
  QWidget* figures = make_label_list("How each study fared", {warnings_, table_, differences_});
  // A column for each of many studies may not fit.
  static_cast<QScrollArea*>(figures)->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
  results_ =
      make_splitter(Qt::Vertical, {{make_column({legend_, {plot_box_, 1}}), 56}, {figures, 44}});
  return results_;
}

void ComparePage::add_file() {
  const QString path = QFileDialog::getOpenFileName(this, "Add a study", last_folder(),
                                                    "Study (*.toml);;All files (*)");
  if (path.isEmpty()) return;
  remember_folder_of(path);
  refusal().say({});
  try {
    list_->add_file(path);
  } catch (const InputError& error) {
    refusal().say("Not added: " + qt(error.what()));
  }
}

Arguments ComparePage::arguments() const {
  Arguments given = AnalysisPage::arguments();
  const std::string engine = engine_->currentText().toStdString();
  // Unless every robot runs on it, each takes the engine that is trusted most.
  if (std::ranges::all_of(list_->chosen(), [&](const StudyPtr& study) {
        return selection().all_engines().quickest(*study->model).name() == engine;
      }))
    given.set(option::engine, {engine});
  return given;
}

void ComparePage::start() {
  const std::vector<StudyPtr> studies = list_->chosen();
  start_with([studies, names = list_->names_among(studies), index = chosen_index(*scenario_),
              route = selection().subject().scenario.route](Job& job) {
    if (index) return compare_in_scenario(job, studies, job.study().scenarios.at(*index), names);
    return compare_on_route(job, studies, route, names);
  });
}

void ComparePage::show_result() {
  const auto& comparison = found<Comparison>();
  std::vector<Plot> plots = compared_plots(comparison);
  legend_->show_keys(std::ranges::max_element(plots, {}, [](const Plot& each) {
                       return each.legend.size();
                     })->legend);
  for (std::size_t i = 0; i < plots_.size(); ++i) {
    plots_.at(i)->setVisible(i < plots.size());
    plots_.at(i)->show_plot(i < plots.size() ? std::move(plots[i]) : Plot());
  }
  // Charts against time are best wide, so they stand beside a table that is narrow enough.
  const bool is_narrow = !comparison.route && comparison.contenders.size() <= 2;
  results_->setOrientation(is_narrow ? Qt::Horizontal : Qt::Vertical);
  plot_box_->setDirection(is_narrow ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
  const Report& report = findings()->report;
  table_->show_table(report.table(comparison.route ? "compare" : "side_by_side"));
  differences_->show_table(comparison.route ? Table() : report.table("differences"));
  warnings_->say(as_lines(nominal_failures(comparison)));
}

QString ComparePage::caption() const { return qt(findings()->report.summary); }

}  // namespace trundle::ui
