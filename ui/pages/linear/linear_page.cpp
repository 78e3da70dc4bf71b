#include <QCheckBox>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

#include <memory>

#include "core/analysis/linear/injection_report.h"
#include "core/analysis/linear/linear_analysis.h"
#include "core/files/files.h"
#include "core/report/words.h"
#include "ui/pages/linear/locus_pane.h"
#include "ui/pages/linear/matrix_pane.h"
#include "ui/pages/live_page.h"
#include "ui/pages/option_fields.h"
#include "ui/pages/page_makers.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/presentation.h"

namespace trundle::ui {
namespace {

enum LinearTab { poles_tab, frequency_tab, damping_tab, locus_tab, matrices_tab };

constexpr int rest_before_looking_further_ms = 250;

/// Poles, margins, responses and matrices of the robot on show, among sampled robots.
class LinearPage : public LivePage {
 public:
  explicit LinearPage(Workspace& workspace) : LivePage(workspace, "Linear", "linear") {
    for (QComboBox* list : {point_, loop_}) list->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    add_option("Operating point", point_);
    add_option("Feedback loop", loop_);
    add_tabs();
    set_body(make_splitter(Qt::Vertical, {{make_summary(), 16}, {tabs_, 84}}));
    rest_.setSingleShot(true);
    rest_.setInterval(rest_before_looking_further_ms);

    poles_->describe_with([this](std::size_t robot) { return describe_robot(robot); });
    connect(poles_, &PlotView::picked, this, &LinearPage::focus_on);
    connect(point_, &QComboBox::currentIndexChanged, this, &LinearPage::restart);
    connect(locus_, &LocusPane::key_chosen, this, &LinearPage::restart);
    connect(loop_, &QComboBox::currentIndexChanged, this, &LinearPage::redraw);
    connect(all_poles_, &QCheckBox::toggled, this, &LinearPage::redraw);
    on_presentation_change(this, [this] { redraw(); });
    connect(tabs_, &QTabWidget::currentChanged, this, [this](int tab) {
      all_poles_->setVisible(tab == poles_tab || tab == locus_tab);
      if (tab == matrices_tab) redraw();
      if (tab == locus_tab && !(is_current() && findings() && found<Linearisation>().locus))
        restart();
    });
    connect(&workspace.document, &StudyDocument::remodelled, this, [this] {
      for (QComboBox* list : {point_, loop_}) {
        const QSignalBlocker quiet(list);
        list->clear();
      }
      locus_->forget_keys();
      restart();
    });
    connect(this, &LivePage::caught_up, &rest_, qOverload<>(&QTimer::start));
    connect(this, &LivePage::superseded, this, [this] {
      rest_.stop();
      further_worker_.cancel();
      further_->clear();
    });
    connect(&rest_, &QTimer::timeout, this, &LinearPage::look_further);
    connect(&further_worker_, &Worker::failed, further_,
            [this](const QString& why) { further_->setText(capitalised(why)); });
  }

  std::vector<Export> exports() const override {
    if (findings() == nullptr) return {};
    if (is_injected()) return LivePage::exports();
    const auto script = [this](const QString& title, const QString& file,
                               std::string (*text)(const Linear&)) {
      const auto write = [shown = findings()->shared<Linearisation>(),
                          text](const std::filesystem::path& path) {
        write_file(path, text(shown->main));
      };
      return Export{title, file, false, write, !is_current()};
    };
    return {script("Matrices for NumPy", "matrices.py", numpy_script),
            script("Matrices for MATLAB", "matrices.m", matlab_script),
            LivePage::exports().front()};
  }

 private:
  Arguments arguments() const override {
    const Study& study = *selection().study();
    Arguments given;
    given.set(option::operating_point,
              {operating_points(study).at(chosen_index(*point_).value_or(0)).name});
    if (tabs_->currentIndex() == locus_tab) {
      const Knob& knob = locus_->key();
      given.set(option::locus_key, {(knob.is_controller ? "controller." : "robot.") +
                                    std::string(knob.parameter(*study.model).key)});
    }
    return given;
  }

  std::function<Findings(Job&)> plan() override {
    offer_choices(*selection().study());
    offer_tabs(*selection().study());
    planned_gesture_ = workspace().document.gesture();
    return [focus = selection().subject().configuration](Job& job) {
      return linearise_quickly(job, focus);
    };
  }

  /// A whole drag is set against what stood before it.
  void take_over_from(const std::shared_ptr<const Findings>& earlier) override {
    const auto before = earlier ? earlier->shared<Linearisation>() : nullptr;
    if (!before || before->main.point != linear().point) {
      previous_ = nullptr;
    } else if (shown_gesture_ != planned_gesture_ ||
               before->main.robot.name != linear().robot.name) {
      previous_ = before;
    }
    shown_gesture_ = planned_gesture_;
  }

  void draw() override {
    const Linear& linear = this->linear();
    const ShownLoop loop{linear, chosen_index(*loop_).value_or(0),
                         previous_ ? &previous_->main : nullptr};
    QStringList sentences;  // the first is the headline
    for (const std::string& sentence : std::span(linear.diagnosis).subspan(1))
      sentences << qt(sentence);
    diagnosis_->setText(sentences.join(' '));
    gain_->follow_plot(bode_gain_plot(loop));
    phase_->follow_plot(bode_phase_plot(loop));
    nyquist_->follow_plot(nyquist_plot(loop));
    if (is_injected()) {
      for (PlotView* unused : {poles_, step_, sensitivity_}) unused->clear();
      return margins_->show_table(injected_table(found<Linearisation>().injected[0], loop.index));
    }
    // Large type leaves no room for the decibels.
    margins_->show_table(margins_table(linear, loop.index, !is_presenting()));
    const PoleView view = all_poles_->isChecked() ? PoleView::all : PoleView::slow;
    poles_->follow_plot(pole_map(linear, loop.previous, view));
    step_->follow_plot(step_plot(loop));
    sensitivity_->follow_plot(sensitivity_functions_plot(loop));
    damping_->show_table(damping_table(linear));
    locus_->show_locus(linear, found<Linearisation>().locus, view);
    if (tabs_->currentIndex() == matrices_tab) matrices_->show_plant(linear);
  }

  const Linear& linear() const { return found<Linearisation>().main; }
  bool is_injected() const { return !found<Linearisation>().injected.empty(); }

  QWidget* make_summary() {
    margins_->setContentsMargins(12, 4, 12, 4);
    margins_->setToolTip(plain_tip(
        "How far the gain may be multiplied up or down, and how much phase lag or sensor delay may "
        "be added, before this loop is unstable. An unstable robot has no gain or phase margin."));
    QWidget* words = make_label_list("Diagnosis", {diagnosis_, further_});
    // Large type leaves room for the diagnosis alone.
    follow_presentation(this, [this] { further_->setVisible(!is_presenting()); });
    return make_splitter(Qt::Horizontal, {{words, 62}, {margins_, 38}});
  }

  void add_tabs() {
    all_poles_->setObjectName("all-poles");
    const auto pair = [](QWidget* left, QWidget* right) {
      return make_splitter(Qt::Horizontal, {{left, 56}, {right, 44}});
    };
    tabs_->addTab(pair(poles_, step_), "Poles and step");
    tabs_->addTab(pair(make_splitter(Qt::Vertical, {{gain_, 50}, {phase_, 50}}), nyquist_),
                  "Bode and Nyquist");
    damping_->setContentsMargins(12, 12, 12, 4);
    damping_->setToolTip(plain_tip(
        "The closed loop's poles, the least stable first. A damping ratio near one dies away with "
        "no ringing, and one near zero rings on."));
    tabs_->addTab(pair(sensitivity_, make_label_list("Damping", {damping_})),
                  "Sensitivity and damping");
    tabs_->addTab(locus_, "Root locus");
    tabs_->addTab(matrices_, "Matrices");
    all_poles_->setStyleSheet("QCheckBox { margin: 0 10px 5px 0; }");
    tabs_->setCornerWidget(all_poles_);
    ignore_wheel(tabs_->tabBar());
  }

  void offer_choices(const Study& study) {
    const Model& model = *study.model;
    std::vector<ListItem> points;
    for (const OperatingPoint& point : operating_points(study))
      points.push_back({capitalised(qt(point.name)), static_cast<int>(points.size())});
    std::vector<ListItem> loops;
    loops.reserve(model.dynamics->loops.size());
    for (const FeedbackLoop& loop : model.dynamics->loops)
      loops.push_back({capitalised(qt(loop.name)) + " loop", static_cast<int>(loops.size())});
    offer(*point_, points);
    if (loop_->count() == 0) offer(*loop_, loops);
    loop_->setVisible(loops.size() > 1);

    locus_->offer_keys(study);
  }

  /// The user's own code has only a response that is measured.
  void offer_tabs(const Study& study) {
    if (study.runs_own_code()) tabs_->setCurrentIndex(frequency_tab);
    for (const LinearTab tab : {poles_tab, damping_tab, locus_tab, matrices_tab})
      tabs_->setTabEnabled(tab, !study.runs_own_code());
  }

  /// Adds the sentences that need simulation or the other operating points.
  void look_further() {
    if (findings() == nullptr || is_injected()) return;
    const Engine& engine = selection().all_engines().quickest(*findings()->study->model);
    further_worker_.start(
        [label = further_, shown = findings()->shared<Linearisation>(), &engine](const Task& task) {
          const BatchControl control{.stop = task.stop()};
          QStringList sentences;
          const auto say = [&] {
            task.post([label, text = sentences.join(' ')] { label->setText(text); });
          };
          for (const Linear& other : at_other_points(shown->main, control))
            sentences << qt(describe_other_point(other));
          say();
          const std::string runs = compare_with_runs(shown->main, engine, control);
          if (runs.empty()) return;
          sentences << qt(runs);
          say();
        });
  }

  QString describe_robot(std::size_t robot) const {
    const ClosedLoop& loop = linear().cloud.at(robot);
    return QString("%1 is %2. Click to put it in focus.\n%3")
        .arg(qt(loop.robot), qt(describe_stability(loop.stability)),
             qt(describe_differences(*linear().study, linear().robots[robot])));
  }

  void focus_on(std::size_t robot) {
    if (!linear().robots.is_sampled())
      return selection().select_configuration(linear().cloud.at(robot).robot);
    selection().select([robot, name = selection().subject().scenario.name](
                           const StudyPtr& study) -> std::optional<Subject> {
      const Scenario* scenario = study->find_scenario(name);
      if (!scenario || study->ranges.empty()) return std::nullopt;
      return Subject{*scenario, usual_cloud(study)[robot], "linear"};
    });
  }

  QComboBox* point_ = make_combo("linear-point");
  QComboBox* loop_ = make_combo("linear-loop");
  QCheckBox* all_poles_ = new QCheckBox("Fast poles too");
  QLabel* diagnosis_ = make_label({}, "", "linear-diagnosis");
  QLabel* further_ = make_label({}, "muted", "linear-further");
  TableView* margins_ = new TableView("linear-margins");
  QTabWidget* tabs_ = new QTabWidget;
  PlotView* poles_ = new PlotView("pole-map");
  PlotView* step_ = new PlotView("linear-step");
  PlotView* gain_ = new PlotView("bode-gain");
  PlotView* phase_ = new PlotView("bode-phase");
  PlotView* nyquist_ = new PlotView("nyquist");
  PlotView* sensitivity_ = new PlotView("sensitivity-functions");
  TableView* damping_ = new TableView("linear-damping", 2);
  LocusPane* locus_ = new LocusPane;
  MatrixPane* matrices_ = new MatrixPane;
  std::shared_ptr<const Linearisation> previous_;
  Gesture planned_gesture_{};  ///< of the edit that the work under way answers
  Gesture shown_gesture_{};
  QTimer rest_;
  Worker further_worker_;
};

}  // namespace

Page* make_linear_page(Workspace& workspace) { return new LinearPage(workspace); }

}  // namespace trundle::ui
