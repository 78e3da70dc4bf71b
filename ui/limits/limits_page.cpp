#include "ui/limits/limits_page.h"

#include <QGridLayout>
#include <QSplitter>
#include <QTabWidget>

#include <cmath>

#include "core/io/limits_files.h"
#include "ui/limits/limits_plots.h"
#include "ui/plots/plot_legend.h"
#include "ui/plots/run_pieces.h"
#include "ui/support/html_table.h"
#include "ui/support/text.h"
#include "ui/theme/theme.h"

namespace trundle::ui {
namespace {

QString singles_html(const std::vector<SingleLimit>& singles) {
  std::vector<TableRow> rows;
  rows.reserve(singles.size());
  std::string_view above;
  for (const SingleLimit& each : singles) {
    const auto number = [&](double value) {
      return std::isinf(value) ? "–" : quantity(value / each.unit.si, unit::none, 3);
    };
    const QString name =
        capitalised(qt(each.quantity).replace('_', ' ').replace(" acceleration", " accel.")) +
        ", " + qt(each.unit.symbol);
    rows.push_back({{std::exchange(above, each.quantity) == each.quantity ? "" : name,
                     qt(constraint::names.at(each.constraint)), number(each.lumped),
                     number(each.nominal), number(each.worst.value)}});
  }
  return table_html({"With no margin", "By", "Formula", "Nominal", "Worst"}, rows);
}

QString headline_of(const LimitsReport& report) {
  const LimitValues& values = report.limits.recommendation.values;
  const auto shown = [&](std::size_t index) {
    return quantity(values.at(index), limit::parameters.at(index).unit, 3);
  };
  QString proof = "not proved yet";
  if (report.has_proof()) proof = report.limits.is_proved() ? "proved" : "not proved";
  return QString("Up to %1 and %2, %3").arg(shown(limit::speed), shown(limit::turn_rate), proof);
}

}  // namespace

LimitsPage::LimitsPage(Workspace& workspace)
    : workspace_(&workspace),
      analysis_(workspace.document, workspace.selection),
      bar_(new JobBar(analysis_)),
      again_(bar_->add_button("Find again", "find-limits", "primary")),
      export_(bar_->add_button("Export…", "export-limits")),
      apply_(bar_->add_button("Apply to controller", "apply-limits")),
      form_(new LimitsForm),
      proof_(new PlotView("limits-proof", Legend::left_out)),
      singles_(make_label({})) {
  apply_->setToolTip("Makes the controller ramp its commands at these accelerations");
  export_->setToolTip("Writes limits.csv, the boundaries and the proof's runs to a folder");
  QWidget* side = make_splitter(Qt::Vertical, {{form_, 57}, {make_evidence(), 43}});
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(bar_);
  column->addWidget(make_splitter(Qt::Horizontal, {{make_plots(), 65}, {side, 35}}), 1);

  connect(form_, &LimitsForm::request_changed, this, &LimitsPage::start);
  connect(again_, &QPushButton::clicked, this, &LimitsPage::start);
  connect(apply_, &QPushButton::clicked, this, &LimitsPage::apply_to_controller);
  connect(export_, &QPushButton::clicked, this, [this] { emit export_wanted(exports().front()); });
  connect(&analysis_, &AnalysisJob::result_changed, this, &LimitsPage::take_result);
  connect(&analysis_, &AnalysisJob::changed, this, &LimitsPage::show_state);
  connect(&workspace.playback, &Playback::run_changed, this, &LimitsPage::draw_boundaries);
  connect(&workspace.document, &StudyDocument::opened, this, [this] { has_started_ = false; });
  take_result();
  show_state();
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
  connect(proof_, &PlotView::picked, this, &LimitsPage::replay);
  singles_->setObjectName("single-limits");
  singles_->setTextFormat(Qt::RichText);
  singles_->setFont(small_font());
  singles_->setToolTip(plain_tip(
      "The most that one constraint allows while nothing else is going on. Formula is the nominal "
      "robot by the usual short formulas, which leave out casters and load transfer."));
  auto* table = new QScrollArea;
  stack_labels(*table, {singles_});
  auto* tabs = new QTabWidget;
  tabs->addTab(proof_, "Proof");
  tabs->addTab(table, "Each limit alone");
  return tabs;
}

void LimitsPage::showEvent(QShowEvent* /*event*/) {
  if (!has_started_) start();
  draw_boundaries();
}

/// The proof is always on the most trusted engine, since the lumped model cannot slip or tip.
void LimitsPage::start() {
  has_started_ = true;
  analysis_.start(limits_work(workspace_->document.shared(),
                              *workspace_->selection.engines().front(), form_->request()));
}

void LimitsPage::take_result() {
  const auto& report = analysis_.result();
  if (!report) {
    Plot blank;
    blank.if_empty = "No limits found yet";
    for (PlotView* view : boundaries_) view->show_plot(blank);
    proof_->show_plot(blank);
    singles_->clear();
    form_->reset();
    bar_->say("Limits", {});
    return;
  }
  bar_->say(headline_of(*report), report->has_proof()
                                      ? qt(report->limits.verdict())
                                      : "The worst robots have not been driven at these limits.");
  form_->show_limits(report->limits);
  proof_->show_plot(proof_map(report->limits));
  singles_->setText(singles_html(report->singles));
  draw_boundaries();
}

void LimitsPage::show_state() {
  again_->setVisible(!analysis_.is_running() && !analysis_.is_current());
  apply_->setEnabled(analysis_.is_current());
  export_->setEnabled(!exports().empty());
}

void LimitsPage::draw_boundaries() {
  const auto& report = analysis_.result();
  if (!report || !isVisible()) return;
  for (std::size_t i = 0; i < boundaries_.size(); ++i) {
    boundaries_.at(i)->show_plot(
        boundary_plot(report->plots.at(i), workspace_->playback.current()));
  }
}

QString LimitsPage::describe(std::size_t proof_run) const {
  const Limits& limits = analysis_.result()->limits;
  const ProofRun& proof = limits.proof[proof_run];
  return qt(limits.fleet->describe(proof.robot)) + '\n' +
         verdict_text(*limits.driven, proof.scenario, proof.run) + "\nClick to replay it.";
}

void LimitsPage::replay(std::size_t proof_run) {
  const Limits& limits = analysis_.result()->limits;
  const ProofRun& proof = limits.proof[proof_run];
  workspace_->selection.replay({proof.scenario, proof.configuration, "proof", limits.driven},
                               *limits.engine);
  proof_->highlight(proof_run);
}

void LimitsPage::apply_to_controller() {
  StudyDocument& document = workspace_->document;
  const auto settings = controller_settings(*document.study().model,
                                            analysis_.result()->limits.recommendation.values);
  const auto error = document.apply("Apply limits", [&](StudyEditor& editor) {
    for (const Setting& setting : settings) editor.set_controller(setting.index, setting.value);
  });
  if (error) {
    bar_->say(headline_of(*analysis_.result()), "Not applied: " + qt(error->what()));
  } else {
    analysis_.accept_edit();  // the proof was driven with just these values
  }
}

std::vector<Picture> LimitsPage::pictures() const {
  std::vector<Picture> all;
  const auto& report = analysis_.result();
  if (!report) return all;
  const QString caption =
      QString("%1, with a margin of %2")
          .arg(workspace_->document.title(), quantity(report->limits.margin, unit::percent, 2));
  for (const PlotView* view : boundaries_) all.push_back(view->picture(caption));
  if (report->has_proof()) all.push_back(proof_->picture(caption));
  for (Picture& picture : all) picture.stem = "limits";
  return all;
}

std::vector<Export> LimitsPage::exports() const {
  const auto& report = analysis_.result();
  if (!report || !report->has_proof()) return {};
  const auto write = [report](const std::filesystem::path& path) {
    const Limits& limits = report->limits;
    ResultFolder folder(path, limits.fleet->study(), "limits", *limits.engine);
    save_limits(folder, limits);
  };
  return {{"Limits as a folder of CSV", "limits.csv", true, write, analysis_.is_stale()}};
}

}  // namespace trundle::ui
