#include <QStackedWidget>

#include "core/study/lesson.h"
#include "ui/pages/page.h"
#include "ui/pages/qualify/qualification_pane.h"
#include "ui/plots/charts/chart_parts.h"
#include "ui/plots/charts/overlays.h"
#include "ui/scene/robot_view.h"
#include "ui/scene/route_view.h"
#include "ui/scene/wheel_gauges.h"
#include "ui/widgets/splitter.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/presentation.h"
#include "ui/widgets/widgets.h"
#include "ui/window/window_parts.h"

namespace trundle::ui {
namespace {

QString steps_text(const ShownRun* run) {
  if (!run) return {};
  QStringList lines;
  for (const StepResponse& step : run->step_responses) lines << capitalised(qt(describe(step)));
  return lines.join('\n');
}

/// Says so, if the editors do not show what this run used.
QString origin_text(const ShownRun* run, const Study& open) {
  if (!run || !run->subject.study) return {};
  if (run->study->source.text != open.source.text) {
    return "This run is of the study as it was, not as the editors show it.";
  }
  QStringList own;
  for (std::size_t i = 0; i < open.controller.size(); ++i) {
    const Parameter& parameter = open.model->controller[i];
    if (run->study->controller[i] == open.controller[i] || parameter.is_computed) continue;
    own << qt(parameter.key) + ' ' + quantity(run->study->controller[i], parameter.unit, 3);
  }
  return own.isEmpty() ? "This run has its own gates or gains, not those in the editors."
                       : "This run has its own controller values: " + own.join(", ") + '.';
}

QString caption_of(const ShownRun& run) {
  const Subject& subject = run.subject;
  return QString("%1 in %2%3, on %4")
      .arg(qt(subject.configuration.name), qt(subject.scenario.name),
           subject.kind.isEmpty() ? "" : " (" + subject.kind + ')', qt(run.engine->name()));
}

/// The first page: one run in 3D, from above, and against time, beside the qualification.
class RunPage : public Page {
 public:
  explicit RunPage(Workspace& workspace)
      : playback_(&workspace.playback),
        robot_(new RobotView(workspace.playback)),
        path_(new RouteView(workspace)),
        charts_(new ChartStack(workspace.playback, *new Overlays(workspace, this))) {
    new WheelGauges(workspace.playback, robot_);
    QWidget* qualification = make_qualification_pane(workspace, *this);

    auto* columns =
        new Splitter(Qt::Horizontal, {{make_run_column(workspace), 67}, {qualification, 33}});
    column_of(this, {columns});
    follow_presentation(this, [columns] {
      columns->impose(is_presenting() ? QList{56, 44} : QList<int>{});
    });

    // A class sees the qualification only once it is asked for.
    const auto offer_qualification = [qualification, &workspace] {
      const bool is_teaching =
          is_presenting() || workspace.document.study().tables.find<Lesson>() != nullptr;
      qualification->setVisible(!is_teaching || workspace.qualifier.is_running() ||
                                workspace.qualifier.result() != nullptr);
    };
    connect(&workspace.document, &StudyDocument::changed, this, offer_qualification);
    connect(&workspace.qualifier, &Qualifier::changed, this, offer_qualification);
    follow_presentation(this, offer_qualification);

    connect(robot_, &RobotView::shoved, &workspace.free_drive, &FreeDrive::shove);
    connect(&workspace.selection, &Selection::replayed, this, [this, &workspace] {
      workspace.free_drive.set_on(false);
      emit show_wanted();
      setFocus();
    });
    setFocusProxy(robot_);
  }

  QString title() const override { return "Run"; }
  std::vector<Picture> pictures() const override {
    if (!playback_->current()) return {};
    std::vector<Picture> all = charts_->pictures();
    all.push_back(path_->picture());
    all.push_back(robot_->picture());
    for (Picture& picture : all) {
      picture.caption = caption_of(*playback_->current());
      picture.stem = qt(playback_->current()->subject.scenario.name);
    }
    return all;
  }

 private:
  QWidget* make_run_column(Workspace& workspace) {
    auto* origin = new Notice("warning", "run-origin");
    auto* problem = new Notice("error", "run-problem");
    auto* steps = new Notice("muted", "step-responses");
    steps->setContentsMargins(10, 0, 10, 3);
    QWidget* views = make_splitter(Qt::Horizontal, {{robot_, 57}, {path_, 43}});
    auto* rows = new Splitter(Qt::Vertical, {{views, 41}, {charts_, 59}});

    QWidget* pane = make_column({origin,
                                 problem,
                                 {rows, 1},
                                 make_overlay_bar(*charts_),
                                 make_drawing_notes(),
                                 steps,
                                 make_serial_bar(workspace),
                                 make_bars(workspace)});

    connect(playback_, &Playback::run_changed, this, [this, origin, problem, steps, &workspace] {
      origin->say(origin_text(playback_->current(), workspace.document.study()));
      const QString& reason = playback_->problem();
      problem->say(reason.isEmpty() ? "" : "This run cannot be made: " + reason);
      steps->say(is_presenting() ? "" : steps_text(playback_->current()));
    });
    const auto share_rows = [this, rows] {
      const QList<int> unless_drawing = is_presenting() ? QList{48, 52} : QList<int>{};
      rows->impose(path_->is_drawing() ? QList{68, 32} : unless_drawing);
    };
    on_presentation_change(this, [this, steps, share_rows] {
      steps->say(is_presenting() ? "" : steps_text(playback_->current()));
      share_rows();
    });
    // Drawing needs the room. The charts stay, to show what each change does.
    connect(path_, &RouteView::drawing_changed, this, [this, share_rows](bool is_on) {
      robot_->setVisible(!is_on);
      share_rows();
      if (!is_on && isVisible()) robot_->setFocus();
    });
    return pane;
  }

  /// One line that says how to draw, or why a change was refused.
  QWidget* make_drawing_notes() {
    auto* notes = new Notice("muted", "drawing-notes");
    notes->setContentsMargins(10, 0, 10, 3);
    connect(path_, &RouteView::refused, notes, [this, notes](const QString& reason) {
      set_role(notes, reason.isEmpty() ? "muted" : "failed");
      notes->say(reason.isEmpty() ? path_->hint() : reason);
    });
    return notes;
  }

  QWidget* make_bars(Workspace& workspace) {
    auto* bars = new QStackedWidget;
    bars->setProperty("role", "bar");
    bars->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    bars->addWidget(make_transport_bar(workspace.playback));
    bars->addWidget(make_drive_bar(workspace));
    FreeDrive* drive = &workspace.free_drive;
    connect(drive, &FreeDrive::state_changed, this, [this, bars, drive] {
      const int wanted = drive->is_on() ? 1 : 0;
      if (bars->currentIndex() == wanted) return;
      bars->setCurrentIndex(wanted);
      if (drive->is_on()) emit show_wanted();
      if (isVisible()) robot_->setFocus();
    });
    return bars;
  }

  const Playback* playback_;
  RobotView* robot_;
  RouteView* path_;
  ChartStack* charts_;
};

}  // namespace

Page* make_run_page(Workspace& workspace) { return new RunPage(workspace); }

}  // namespace trundle::ui
