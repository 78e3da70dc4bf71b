#include <QCheckBox>
#include <QFormLayout>

#include <array>

#include "core/analysis/calibrate/calibrate_analysis.h"
#include "core/analysis/calibrate/calibration_runs.h"
#include "core/study/capabilities.h"
#include "core/study/fitting.h"
#include "ui/pages/analysis_page.h"
#include "ui/pages/fit/log_form.h"
#include "ui/pages/page_makers.h"
#include "ui/pages/table_view.h"
#include "ui/pages/widget_list.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/theme.h"

namespace trundle::ui {
namespace {

constexpr Parameter taped_error(std::string_view key, std::string_view label) {
  return {key, label, unit::mm, 0, {-100, 100}, {}, "From where it should have stopped"};
}

constexpr std::array square_fields{side_parameter, taped_error("cw_x", "Clockwise, ahead"),
                                   taped_error("cw_y", "Clockwise, left"),
                                   taped_error("ccw_x", "Counter-clockwise, ahead"),
                                   taped_error("ccw_y", "Counter-clockwise, left")};
constexpr std::array straight_fields{
    Parameter{"asked", "By odometry", unit::m, 5, side_parameter.valid, {}, "What it believes"},
    Parameter{"measured", "By tape", unit::m, 5, side_parameter.valid, {}, "What it truly drove"}};
constexpr Span spin_span{10 * degree, 1e5 * degree};
constexpr std::array spin_fields{
    Parameter{
        "spin_asked", "By odometry", unit::deg, 1800 * degree, spin_span, {}, "What it believes"},
    Parameter{"spin_measured",
              "In truth",
              unit::deg,
              1800 * degree,
              spin_span,
              {},
              "What it truly turned"}};

/// Corrects the track and the wheel radii, from typed return errors or from files.
class CalibratePage : public AnalysisPage {
 public:
  explicit CalibratePage(Workspace& workspace)
      : AnalysisPage(workspace, "calibrate",
                     {"Calibrate", "Calibrate",
                      "Squares correct the track and the ratio of the wheels.\nA turn on the spot "
                      "corrects the track, and a straight run the mean radius."}) {
    sizes_->setFont(small_font());
    auto* figures = new WidgetList;
    figures->add(sizes_);
    figures->add(notes_);
    set_body(make_splitter(
        Qt::Horizontal,
        {{make_form(), 35},
         {or_invitation(make_splitter(Qt::Vertical, {{figures, 28}, {returns_, 72}})), 65}}));
    add_adopt_button(
        "calibration", "Gives the study the corrected track and wheel radii",
        [this](StudyEditor& editor) { adopt_calibration(editor, found<Calibration>()); });
    connect(&document(), &StudyDocument::changed, this, &CalibratePage::follow_encoder_counts);
    follow_encoder_counts();
    connect(&document(), &StudyDocument::opened, this, &CalibratePage::offer_suitable_runs);
    offer_suitable_runs();
  }

 private:
  void start() override {
    const auto typed = [this](std::string_view key) { return field(key).value(); };
    CalibrationFiles given{.side = typed("side"), .ticks_a_turn = typed("ticks_per_turn")};
    if (has_files_->isChecked()) given.files = files_;
    if (has_squares_->isChecked()) {
      given.taped = {{Course::clockwise, typed("side"), {typed("cw_x"), typed("cw_y")}},
                     {Course::counter_clockwise, typed("side"), {typed("ccw_x"), typed("ccw_y")}}};
    }
    if (has_straight_->isChecked())
      given.taped.push_back(
          {Course::straight, typed("asked"), {typed("measured") - typed("asked")}});
    if (has_spin_->isChecked())
      given.spins = {{typed("spin_asked"), typed("spin_measured") - typed("spin_asked")}};
    start_with([given](const Job& job) { return calibrate_from(job, given); });
  }

  void show_result() override {
    sizes_->show_table(findings()->report.table("sizes"));
    notes_->say(as_lines(found<Calibration>().notes));
    returns_->show_plot(returns_plot(found<Calibration>()));
  }

  QWidget* make_form() {
    auto* form = new WidgetList;
    has_squares_ =
        add_step(*form, "taped-squares", "Squares, measured with a tape",
                 "Drive a square by odometry, five times each way. Enter how far the robot "
                 "ends from its start, on average, as it first faced.",
                 square_fields);
    has_spin_ = add_step(*form, "taped-spin", "Turns on the spot", {}, spin_fields);
    has_straight_ = add_step(*form, "taped-straight", "A straight run", {}, straight_fields);
    has_files_ = add_step(*form, "runs-in-files", "Logs or tables of runs", {},
                          std::span(&ticks_parameter, 1));
    QPushButton* choose = make_button("Choose files…", "choose-runs");
    QLabel* names = make_label(names_of({}), "muted");
    form->add(choose);
    form->add(names);
    connect(choose, &QPushButton::clicked, this, [this, names] {
      auto chosen = ask_for_logs(this, "Choose runs");
      if (chosen.empty()) return;
      files_ = std::move(chosen);
      names->setText(names_of(files_));
      has_files_->setChecked(true);
      has_squares_->setChecked(false);
    });
    return form;
  }

  /// A heading that switches on some help and a field for each parameter.
  QCheckBox* add_step(WidgetList& form, const QString& id, const QString& heading,
                      const QString& help, std::span<const Parameter> parameters) {
    auto* tick = new QCheckBox(heading);
    tick->setObjectName(id);
    tick->setFont(bold_font());
    auto* step = new QWidget;
    auto* rows = new QFormLayout(step);
    rows->setContentsMargins(0, 0, 0, 8);
    rows->setSpacing(4);
    if (!help.isEmpty()) rows->addRow(make_label(help, "muted"));
    for (const Parameter& parameter : parameters) {
      auto* line = new QHBoxLayout;
      line->addWidget(new QLabel(qt(parameter.label)), 1);
      line->addWidget(new ParameterField(parameter, refusal()));
      rows->addRow(line);
    }
    step->setEnabled(false);
    connect(tick, &QCheckBox::toggled, step, &QWidget::setEnabled);
    form.add(tick);
    form.add(step);
    return tick;
  }

  ParameterField& field(std::string_view key) const {
    return *findChild<ParameterField*>("option." + qt(key));
  }

  void offer_suitable_runs() {
    const Model& model = *document().study().model;
    const bool has_sides = model.has<SteersBySides>();
    const bool turns = has_sides || model.has<TurnsOnRollers>();
    for (QCheckBox* tick : {has_squares_, has_spin_}) tick->setEnabled(turns);
    has_squares_->setChecked(has_sides);
    has_spin_->setChecked(turns && !has_sides);
    has_straight_->setChecked(!has_sides);
    has_files_->setChecked(false);
  }

  /// What is typed stands until the study's own count changes.
  void follow_encoder_counts() {
    const Study& study = document().study();
    const auto index = study.model->robot.find(KeyRole::encoder_counts);
    if (!index || study.robot[*index] == followed_counts_) return;
    followed_counts_ = study.robot[*index];
    field("ticks_per_turn").set_value(followed_counts_);
  }

  TableView* sizes_ = new TableView("calibrated-sizes");
  Notice* notes_ = new Notice("muted", "calibration-notes");
  PlotView* returns_ = new PlotView("return-errors");
  QCheckBox* has_squares_ = nullptr;
  QCheckBox* has_spin_ = nullptr;
  QCheckBox* has_straight_ = nullptr;
  QCheckBox* has_files_ = nullptr;
  std::vector<std::filesystem::path> files_;
  double followed_counts_ = 0;
};

}  // namespace

Page* make_calibrate_page(Workspace& workspace) { return new CalibratePage(workspace); }

}  // namespace trundle::ui
