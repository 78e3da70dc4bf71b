#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

#include "core/analysis/bounds/bounds_analysis.h"
#include "ui/pages/live_page.h"
#include "ui/pages/option_fields.h"
#include "ui/pages/page_makers.h"
#include "ui/pages/table_view.h"
#include "ui/plots/plot_view.h"
#include "ui/widgets/text.h"

namespace trundle::ui {
namespace {

/// How far the ranges can move the scenario on show: its states, effort and acceleration.
class BoundsPage : public LivePage {
 public:
  explicit BoundsPage(Workspace& workspace) : LivePage(workspace, "Bounds", "bounds") {
    (new QHBoxLayout(disturbance_slot_))->setContentsMargins({});
    set_body(make_tabs());
    layout()->addWidget(refusal_);
    suit_model();

    sensitivities_->describe_with(
        [this](std::size_t range) { return qt(found<Bounds>().parameter(range).label); });
    for (QComboBox* list : {state_, row_}) {
      list->setSizeAdjustPolicy(QComboBox::AdjustToContents);
      connect(list, &QComboBox::currentIndexChanged, this, &BoundsPage::redraw);
    }
    connect(&workspace.document, &StudyDocument::remodelled, this, [this] {
      suit_model();
      restart();
    });
  }

 private:
  std::function<Findings(Job&)> plan() override {
    return
        [scenario = selection().subject().scenario, disturbance = disturbance_->value()](Job& job) {
          return bound_errors(job, without_route(job.study(), scenario), disturbance);
        };
  }

  void take_over_from(const std::shared_ptr<const Findings>& earlier) override {
    const QSignalBlocker quiet(row_);
    if (!earlier) row_->setCurrentIndex(static_cast<int>(hardest_row(found<Bounds>())));
  }

  void draw() override {
    const auto& bounds = found<Bounds>();
    const std::size_t state = chosen_index(*state_).value_or(0);
    const std::size_t row = chosen_index(*row_).value_or(0);
    trajectory_summary_->setText(qt(bounds.trajectory_summary));
    effort_summary_->setText(qt(bounds.torque_summary));
    effort_table_->show_table(findings()->report.table("effort_errors"));
    acceleration_summary_->setText(qt(bounds.acceleration.summary));
    envelope_->follow_plot(state_envelope_plot(bounds, state));
    sensitivities_->follow_plot(state_sensitivity_plot(bounds, state));
    deviation_->follow_plot(gronwall_plot(bounds, true));
    gronwall_->follow_plot(gronwall_plot(bounds, false));
    effort_error_->follow_plot(effort_error_plot(bounds, row));
    effort_limit_->follow_plot(effort_limit_plot(bounds, row));
    acceleration_->follow_plot(acceleration_plot(bounds));
  }

  QWidget* make_tabs() {
    effort_table_->setContentsMargins(12, 6, 16, 6);
    const auto beside = [](QWidget* left, QWidget* right) {
      return make_splitter(Qt::Horizontal, {{left, 55}, {right, 45}});
    };
    auto* tabs = new QTabWidget;
    ignore_wheel(tabs->tabBar());
    tabs->addTab(
        under_options({{"State", state_}}, state_note_,
                      make_splitter(Qt::Vertical, {{envelope_, 50}, {sensitivities_, 50}})),
        "States");
    tabs->addTab(under_options({}, trajectory_summary_, beside(deviation_, gronwall_)), "Grönwall");
    QWidget* against = make_splitter(Qt::Vertical, {{effort_table_, 28}, {effort_limit_, 72}});
    tabs->addTab(under_options({{"For", row_}}, effort_summary_, beside(effort_error_, against)),
                 "Effort");
    tabs->addTab(
        under_options({{"Disturbance", disturbance_slot_}}, acceleration_summary_, acceleration_),
        "Acceleration");
    return tabs;
  }

  /// Makes the lists and the disturbance's field suit the open study's kind of robot.
  void suit_model() {
    const Model& model = *workspace().document.study().model;
    const Dynamics& dynamics = *model.dynamics;
    offer(*state_, state_options(workspace().document.study()));
    std::vector<ListItem> rows;
    rows.reserve(dynamics.regressor.rows.size());
    for (const std::string_view row : dynamics.regressor.rows)
      rows.push_back({qt(row), static_cast<int>(rows.size())});
    offer(*row_, rows);

    delete disturbance_;
    refusal_->say({});
    disturbance_ = new ParameterField(disturbance_parameter(model), *refusal_);
    disturbance_slot_->layout()->addWidget(disturbance_);
    connect(disturbance_, &ParameterField::value_changed, this, &BoundsPage::restart);
  }

  QComboBox* state_ = make_combo("bounds-state");
  QComboBox* row_ = make_combo("bounds-row");
  QWidget* disturbance_slot_ = new QWidget;
  ParameterField* disturbance_ = nullptr;
  Notice* refusal_ = new Notice("error", "option-refusal");
  QLabel* state_note_ = make_label(
      "The first-order envelope adds up the sensitivities. Where it parts "
      "from the samples, the run is not linear in its parameters.",
      "muted");
  QLabel* trajectory_summary_ = make_label({}, "", "trajectory-summary");
  QLabel* effort_summary_ = make_label({}, "", "effort-summary");
  TableView* effort_table_ = new TableView("effort-table");
  QLabel* acceleration_summary_ = make_label({}, "", "acceleration-summary");
  PlotView* envelope_ = new PlotView("bounds-envelope");
  PlotView* sensitivities_ = new PlotView("bounds-sensitivities");
  PlotView* deviation_ = new PlotView("bounds-deviation");
  PlotView* gronwall_ = new PlotView("bounds-gronwall", Legend::left_out);
  PlotView* effort_error_ = new PlotView("bounds-effort");
  PlotView* effort_limit_ = new PlotView("bounds-limit");
  PlotView* acceleration_ = new PlotView("bounds-acceleration");
};

}  // namespace

Page* make_bounds_page(Workspace& workspace) { return new BoundsPage(workspace); }

}  // namespace trundle::ui
