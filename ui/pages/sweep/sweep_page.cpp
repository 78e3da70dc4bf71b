#include "ui/pages/sweep/sweep_page.h"

#include <cmath>

#include "core/analysis/sweep/sweep_analysis.h"
#include "core/analysis/sweep/sweep_plots.h"
#include "core/files/files.h"
#include "core/report/words.h"
#include "ui/plots/plot_view.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/presentation.h"

namespace trundle::ui {
namespace {

constexpr const char* sweep_invitation =
    "How far does the robot stray when it is not what the controller thinks it is?\n"
    "A sweep varies parameters or controller weights, one at a time, in a grid or at random,\n"
    "and lays the runs side by side. Click any result to replay it.";

}  // namespace

SweepPage::SweepPage(Workspace& workspace)
    : AnalysisPage(workspace, "sweep", {"Sweep", "Sweep…", sweep_invitation}) {
  set_body(or_invitation(make_results()));
  connect(&workspace.document, &StudyDocument::remodelled, this, [this] {
    delete std::exchange(dialog_, nullptr);
    metrics_->clear();
  });
}

QWidget* SweepPage::make_results() {
  for (PlotView* view : views()) {
    view->describe_with([this](std::size_t point) { return describe(point); });
    connect(view, &PlotView::picked, this, &SweepPage::replay_point);
    for (PlotView* other : views())
      connect(view, &PlotView::pointed_at, other, &PlotView::highlight);
  }
  auto* plots = new QHBoxLayout;
  for (const auto& [upper, lower] : {std::pair{paths_, tornado_}, {metric_, map_}}) {
    auto* pair = new QVBoxLayout;
    pair->addWidget(upper);
    pair->addWidget(lower);
    plots->addLayout(pair, 1);
  }
  return make_column({make_choosers(), {plots, 1}});
}

QLayout* SweepPage::make_choosers() {
  metrics_->setAccessibleName("Metric");
  axes_->setAccessibleName("Key");
  second_axes_->setAccessibleName("Second key");
  auto* line = new QHBoxLayout;
  line->setContentsMargins(12, 0, 12, 2);
  line->setSpacing(6);
  for (const auto& [label, list] : {std::pair{new QLabel("Show"), metrics_},
                                    {new QLabel("against"), axes_},
                                    {second_label_, second_axes_}}) {
    list->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(list, &QComboBox::activated, this, &SweepPage::draw);
    line->addWidget(label);
    line->addWidget(list);
  }
  QLabel* hint =
      make_label("Click a path, point, bar or cell to replay its run. Scroll to zoom.", "muted");
  hint->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  line->addWidget(hint, 1);
  follow_presentation(
      hint, [hint, words = hint->text()] { hint->setText(is_presenting() ? "" : words); });
  return line;
}

void SweepPage::ask() {
  if (!dialog_)
    dialog_ =
        make_sweep_dialog(document(), selection(), this, std::bind_front(&SweepPage::run, this));
  dialog_->open();
}

void SweepPage::run(const SweepPlan& plan) {
  if (job().is_running() && ui::ask(this, "A sweep is still running. Start this one in its place?",
                                    "The runs that it has made so far will be lost.",
                                    QMessageBox::Yes | QMessageBox::No) != QMessageBox::Yes)
    return;
  start_with([plan](Job& job) { return run_sweeps({plan}, job); }, plan.engine);
  emit show_wanted();
}

void SweepPage::show_result() {
  offer_choices(sweep());
  draw();
}

void SweepPage::offer_choices(const Sweep& sweep) {
  const SweepPlan& plan = sweep.plan;
  if (metrics_->count() == 0) {
    for (const Metric& metric : sweep_metrics(*plan.study->model)) {
      metrics_->addItem(capitalised(qt(metric.label)));
      metrics_->setItemData(metrics_->count() - 1, plain_tip(qt(metric.help)), Qt::ToolTipRole);
    }
  }
  const QString before = axes_->currentText();
  axes_->clear();
  second_axes_->clear();
  if (can_overlay_axes(plan)) axes_->addItem("Every key");
  for (std::size_t axis = 0; axis < plan.axes.size(); ++axis) {
    axes_->addItem(qt(axis_name(plan, axis)), static_cast<qulonglong>(axis));
    second_axes_->addItem(qt(axis_name(plan, axis)));
  }
  if (!can_overlay_axes(plan)) {
    if (plan.kind == SweepKind::one_at_a_time) {
      const std::vector<TornadoBar> strongest_first = tornado(sweep, chosen_view().metric);
      if (!strongest_first.empty())
        axes_->setCurrentIndex(static_cast<int>(strongest_first.front().axis));
    }
    axes_->setCurrentText(before);
  }
  second_axes_->setCurrentIndex((axes_->currentIndex() + 1) % second_axes_->count());
  const bool has_second = plan.kind == SweepKind::random && plan.axes.size() > 1;
  second_label_->setVisible(has_second);
  second_axes_->setVisible(has_second);
}

SweepView SweepPage::chosen_view() const {
  SweepView view{static_cast<std::size_t>(metrics_->currentIndex()), std::nullopt,
                 static_cast<std::size_t>(second_axes_->currentIndex())};
  if (axes_->currentData().isValid()) view.axis = axes_->currentData().toULongLong();
  return view;
}

void SweepPage::draw() {
  const Sweep& sweep = this->sweep();
  const SweepView view = chosen_view();
  paths_->show_plot(paths_plot(sweep, view));
  metric_->show_plot(metric_plot(sweep, view));
  const bool has_tornado =
      sweep.plan.kind == SweepKind::one_at_a_time && sweep.plan.axes.size() > 1;
  tornado_->show_plot(has_tornado ? tornado_plot(sweep, view) : Plot{});
  tornado_->setVisible(has_tornado);
  map_->show_plot(verdict_map(sweep, view));
  const bool has_many_rows = map_->plot().y.categories.size() > 10;
  for (PlotView* each : views()) {
    const bool is_lower = each == tornado_ || each == map_;
    QSizePolicy policy = each->sizePolicy();
    policy.setVerticalStretch(is_lower == has_many_rows ? 4 : 3);
    each->setSizePolicy(policy);
  }
}

QString SweepPage::describe(std::size_t point) const {
  const Sweep& sweep = this->sweep();
  const SweepPlan& plan = sweep.plan;
  QStringList lines;
  for (std::size_t axis = 0; axis < plan.axes.size(); ++axis) {
    if (plan.kind == SweepKind::one_at_a_time && axis != plan.points[point].axis) continue;
    lines << qt(axis_name(plan, axis)) + ' ' +
                 quantity(plan.points[point].values[axis], parameter_of(plan, axis).unit);
  }
  const std::size_t chosen = chosen_view().metric;
  const double value = sweep_value(sweep.runs[point], chosen);
  const Unit unit = sweep_metrics(*plan.study->model)[chosen].unit;
  lines << metrics_->currentText() + ": " +
               (std::isfinite(value) ? quantity(value, unit, 3) : "none");
  lines << qt(describe_verdict(*plan.study, plan.scenario, sweep.runs[point].run));
  return lines.join('\n');
}

void SweepPage::replay_point(std::size_t point) {
  const SweepPlan& plan = sweep().plan;
  const Trial trial = plan.trial(point);
  selection().replay({plan.scenario, trial.configuration, "sweep", trial.study}, *plan.engine);
  for (PlotView* view : views()) view->highlight(point);
}

QString SweepPage::caption() const { return qt(findings()->report.summary); }

std::vector<Export> SweepPage::exports() const {
  if (!has_result()) return {};
  const auto write =
      [sweeps = findings()->shared<std::vector<Sweep>>()](const std::filesystem::path& file) {
        write_file(file, sweep_csv(*sweeps));
      };
  return {{"Sweep as CSV", "sweep.csv", false, write, job().is_stale()}};
}

}  // namespace trundle::ui
