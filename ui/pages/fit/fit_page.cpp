#include <QTabWidget>

#include <algorithm>

#include "core/analysis/fit/fit.h"
#include "core/analysis/fit/fit_analysis.h"
#include "core/analysis/fit/fit_report.h"
#include "core/files/files.h"
#include "ui/pages/analysis_page.h"
#include "ui/pages/fit/log_form.h"
#include "ui/pages/page_makers.h"
#include "ui/pages/table_view.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/theme.h"

namespace trundle::ui {
namespace {

/// Fits the robot to its logs, and makes the result the study's.
class FitPage : public AnalysisPage {
 public:
  explicit FitPage(Workspace& workspace)
      : AnalysisPage(
            workspace, "fit",
            {"Fit", "Fit",
             "Find your robot's parameters from logs of its motion, and of its commands or its "
             "motors' PWM.\nVoltage and speed alone give a motor, or a drive's Ks, Kv and Ka."}) {
    add_last_step();
    lay_out();
    add_adopt_button(
        "fit", "Makes the fitted values nominal, and their intervals the study's ranges",
        [this](StudyEditor& editor) { adopt_fit(editor, found<Fit>()); },
        [this] { return found<Fit>().is_adoptable(); });
    connect(form_, &LogForm::logs_chosen, this, [this](const Table& preview) {
      preview_->show_table(preview);
      if (has_result()) tabs_->setCurrentIndex(1);  // that result is of other logs
    });
    for (const QComboBox* list : {shown_log_, shown_signal_})
      connect(list, &QComboBox::currentIndexChanged, this, &FitPage::show_plots);
  }

 private:
  Arguments arguments() const override {
    Arguments given = form_->arguments();
    if (const auto source = chosen_index(*source_))
      given.set(option::fit_source, {std::string(fit_sources.at(*source))});
    std::vector<std::string> held(held_out_.size());
    std::ranges::transform(held_out_, held.begin(), path_text);
    given.set(option::held_out_logs, std::move(held));
    return given;
  }

  void start() override {
    if (!arguments().has(option::logs)) throw InputError("Choose a log first.");
    tabs_->setCurrentIndex(0);
    AnalysisPage::start();
  }

  void show_result() override {
    const Fit& fit = found<Fit>();
    estimates_->show_table(findings()->report.table("estimates"));
    errors_->show_table(findings()->report.table("errors"));
    notes_->say(as_lines(fit.notes));
    std::vector<ListItem> options;
    options.reserve(fit.logs.size() + fit.fitted_signals.size());
    for (int i = 0; const std::string& name : fit.logs) options.push_back({qt(name), i++});
    offer(*shown_log_, options);
    if (fit.held_out_logs > 0) {
      const QSignalBlocker quiet(shown_log_);
      shown_log_->setCurrentIndex(static_cast<int>(fit.first_tested_log()));
    }
    options.clear();
    for (int i = 0; const FitSignal& each : fit.fitted_signals)
      options.push_back({qt(roles.at(each.role).name), i++});
    offer(*shown_signal_, options);
    show_plots();
  }

  void add_last_step() {
    QLabel* heading = make_label("5. How to fit and test", "heading");
    heading->setContentsMargins(0, 8, 0, 0);
    offer(*source_, {{"From what the columns suggest"},
                     {"From commands, with the controller", 0},
                     {"From efforts, without it", 1},
                     {"Only the drive's Ks, Kv and Ka", 2},
                     {"Only one motor", 3}});
    source_->setAccessibleName("What to fit from");
    connect(source_, &QComboBox::currentIndexChanged, this, [this] {
      const auto index = chosen_index(*source_);
      form_->set_source(index ? std::optional(static_cast<FitSource>(*index)) : std::nullopt);
    });
    QComboBox* held = make_combo("held-out");
    offer(*held, {{"Test on each log's last quarter"}, {"Test on other logs…", 0}});
    held->setAccessibleName("What to hold out");
    held->setToolTip("The envelope comes from a fit that has not seen this");
    connect(held, &QComboBox::activated, this, [this, held](int index) {
      held_out_.clear();
      if (index == 1) held_out_ = ask_for_logs(this, "Choose logs to hold out");
      held->setItemText(1, "Test on " + (held_out_.empty() ? "other logs…" : names_of(held_out_)));
      if (held_out_.empty()) held->setCurrentIndex(0);
    });
    form_->add(heading);
    form_->add(source_);
    form_->add(held);
  }

  void lay_out() {
    for (TableView* table : {preview_, estimates_, errors_, coverage_})
      table->setFont(small_font());
    auto* figures = new WidgetList;
    figures->add(estimates_);
    figures->add(errors_);
    figures->add(notes_);

    auto* plots = new QWidget;
    auto* grid = new QGridLayout(plots);
    grid->setContentsMargins(8, 4, 4, 0);
    shown_log_->setAccessibleName("Log on show");
    shown_signal_->setAccessibleName("Signal on show");
    grid->addWidget(shown_log_, 0, 0);
    grid->addWidget(shown_signal_, 0, 1);
    coverage_->setContentsMargins(4, 0, 8, 0);
    grid->addWidget(coverage_, 1, 0, 1, 2);
    grid->addWidget(overlay_, 2, 0, 1, 2);
    grid->addWidget(residuals_, 3, 0, 1, 2);
    grid->setVerticalSpacing(2);
    grid->setRowStretch(2, 5);
    grid->setRowStretch(3, 4);

    auto* top_rows = new WidgetList("First rows");
    preview_->setText("Choose a log to see its first rows.");
    top_rows->add(preview_);
    tabs_->addTab(or_invitation(make_splitter(Qt::Vertical, {{figures, 30}, {plots, 70}})),
                  "Result");
    tabs_->addTab(top_rows, "First rows");
    set_body(make_splitter(Qt::Horizontal, {{form_, 35}, {tabs_, 65}}));
  }

  void show_plots() {
    if (!has_result()) return;
    const Fit& fit = found<Fit>();
    const std::size_t log = chosen_index(*shown_log_).value_or(0);
    const std::size_t signal = chosen_index(*shown_signal_).value_or(0);
    const FitSignal& shown = fit.fitted_signals.at(signal);
    Table coverage = findings()->report.table("envelope");
    coverage.rows = {coverage.rows.at(signal)};
    coverage_->show_table(std::move(coverage));
    overlay_->show_plot(overlay_plot(fit, log, shown));
    residuals_->show_plot(residual_plot(fit, log, shown));
  }

  LogForm* form_ = new LogForm(workspace(), refusal());
  QTabWidget* tabs_ = new QTabWidget;
  TableView* preview_ = new TableView("log-preview");
  TableView* estimates_ = new TableView("fitted-values");
  TableView* errors_ = new TableView("fit-errors");
  TableView* coverage_ = new TableView("fit-envelope");
  QComboBox* source_ = make_combo("fit-source");
  std::vector<std::filesystem::path> held_out_;
  Notice* notes_ = new Notice("muted", "fit-notes");
  QComboBox* shown_log_ = make_combo("shown-log");
  QComboBox* shown_signal_ = make_combo("shown-signal");
  PlotView* overlay_ = new PlotView("log-and-simulation");
  PlotView* residuals_ = new PlotView("fit-residuals");
};

}  // namespace

Page* make_fit_page(Workspace& workspace) { return new FitPage(workspace); }

}  // namespace trundle::ui
