#include <QGridLayout>
#include <QPushButton>

#include "core/report/words.h"
#include "ui/document/live_envelope.h"
#include "ui/document/shown_spread.h"
#include "ui/editors/editor_parts.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/presentation.h"
#include "ui/widgets/theme/theme.h"
#include "ui/widgets/widgets.h"

namespace trundle::ui {
namespace {

/// One line, whose changing text never resizes the pane under a dragged slider.
QLabel* make_figure(const QString& id, const char* role = "") {
  QLabel* label = make_label({}, role, id);
  label->setWordWrap(false);
  label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  return label;
}

/// Rounded down, so that only a clean sheet reads 100 %. Unjudged robots may add to it.
QString share_text(const Tally& tally) {
  if (tally.all_passed()) return "100 %";
  if (tally.robots_unjudged == tally.robots) return "–";
  const std::size_t permille = 1000 * tally.robots_passed / tally.robots;
  if (tally.robots_unjudged > 0) return QString("≥ %1 %").arg(permille / 10);
  return QString("%1.%2 %").arg(permille / 10).arg(permille % 10);
}

QString tightest_text(const Model& model, const Run& run) {
  if (run.outcome.ending == Ending::fell) return "The worst one falls";
  if (run.outcome.is_unjudged()) return "Unjudged";
  if (run.outcome.ending != Ending::completed) return "A run ends early";
  if (!run.verdict.tightest_gate) return run.verdict.passed ? "No margins" : "A gate fails";
  return qt(model.gates[*run.verdict.tightest_gate].limit.label) + ' ' +
         qt(describe_margin(run.verdict.score));
}

QString figures_tip(const Study& study, const Tally& tally) {
  const Run& run = tally.tightest();
  return plain_tip(
      QString("%1 of %2 pass. The tightest is %3 in %4: %5\n%6")
          .arg(QString::number(tally.robots_passed), counted(tally.robots, "robot"),
               qt(run.configuration), qt(run.scenario),
               qt(explain_in_a_line(study, study.scenario(run.scenario), run)),
               qt(tally.beyond.empty() ? "" : "Some runs went beyond what the fast engine models."))
          .trimmed());
}

struct FigureRow {
  FigureRow(QGridLayout& grid, const QString& label, const QString& id)
      : name(new QLabel(label)),
        share(make_figure("share-" + id)),
        gate(make_figure("gate-" + id)) {
    const int line = grid.rowCount();
    grid.addWidget(name, line, 0);
    grid.addWidget(share, line, 1);
    grid.addWidget(gate, line, 2);
  }

  /// Waits, if `tally` is null. A clean sheet stays grey until it is confirmed.
  void show(const Study& study, const Tally* tally,
            const std::optional<Confirmation>& confirmation) const {
    if (confirmation && !confirmation->holds()) {
      return put("–", qt(confirmation->engine->name()) + " disagrees",
                 plain_tip(qt(confirmation->caveat)), "muted");
    }
    if (confirmation && !confirmation->ignored.empty())
      return put("–", "A range is ignored", plain_tip(qt(confirmation->ignored)), "muted");
    if (tally == nullptr || tally->runs == 0) return put("…", "", "", "muted");
    const char* role = tally->all_passed() && confirmation ? "passed" : "muted";
    put(share_text(*tally), tightest_text(*study.model, tally->tightest()),
        figures_tip(study, *tally), tally->failed() > 0 ? "failed" : role);
  }

  void put(const QString& passing, const QString& tightest, const QString& tip,
           const char* role) const {
    share->setText(passing);
    gate->setText(tightest);
    share->setToolTip(tip);
    gate->setToolTip(tip);
    set_role(share, role);
  }

  QLabel* name;
  QLabel* share;
  QLabel* gate;
};

struct FigureSection {
  FigureSection(QGridLayout& grid, const QString& id)
      : heading(add_heading(grid, id)),
        present(grid, "Now", id),
        pinned(grid, "Pinned", id + "-pinned") {}

  static QLabel* add_heading(QGridLayout& grid, const QString& id) {
    QLabel* label = make_figure("heading-" + id, "muted");
    label->setFont(small_font());
    grid.addWidget(label, grid.rowCount(), 0, 1, 3);
    return label;
  }

  QLabel* heading;
  FigureRow present;
  FigureRow pinned;
};

void show_design(const LiveDesign& design, const FigureRow& here, const FigureRow& overall) {
  const ShownSpread* shown = design.spread.get();
  here.show(shown ? *shown->study : *design.study, shown ? &shown->spread.tally : nullptr,
            design.confirmation);
  overall.show(*design.study, design.overall.get(), design.confirmation);
}

/// The share of robots that pass and the tightest gate, for the present design and a pinned one.
class DesignFigures : public QWidget {
 public:
  explicit DesignFigures(LiveEnvelope& envelope) : envelope_(&envelope) {
    setProperty("role", "bar");
    setAttribute(Qt::WA_StyledBackground);
    pin_->setToolTip("Keeps this design's bands and figures, to compare others with");
    go_back_->setToolTip("Makes the study what it was when you pinned it");
    note_->setFont(small_font());

    auto* top = new QHBoxLayout;
    top->setSpacing(6);
    top->addWidget(title_, 1);
    for (QPushButton* button : {go_back_, unpin_, pin_}) {
      button->setFocusPolicy(Qt::TabFocus);
      top->addWidget(button);
    }
    grid_->setContentsMargins(12, 6, 8, 6);
    grid_->setVerticalSpacing(2);
    grid_->addLayout(top, 0, 0, 1, 3);
    follow_presentation(this, [this] {
      grid_->setColumnMinimumWidth(1, QFontMetrics(bold_font()).horizontalAdvance("99.9 % "));
    });
    grid_->setColumnStretch(2, 1);
    grid_->addWidget(note_, grid_->rowCount(), 0, 1, 3);

    connect(pin_, &QPushButton::clicked, &envelope, &LiveEnvelope::pin);
    connect(unpin_, &QPushButton::clicked, &envelope, &LiveEnvelope::unpin);
    connect(go_back_, &QPushButton::clicked, &envelope, &LiveEnvelope::go_back);
    connect(&envelope, &LiveEnvelope::changed, this, &DesignFigures::refresh);
    refresh();
  }

 private:
  void refresh() {
    const LiveDesign& present = envelope_->present();
    const auto& pinned = envelope_->pinned();
    title_->setText(pinned ? "Passing" : "Passing, and tightest gate");
    here_.heading->setText("This scenario" +
                           (present.spread ? ": " + present.spread->label() : ""));
    const QString waiting = envelope_->is_refining() ? "running" : "not run yet";
    overall_.heading->setText("Every scenario: " + (present.overall
                                                        ? counted(present.overall->robots, "robot")
                                                        : waiting));
    show_design(present, here_.present, overall_.present);
    if (pinned) show_design(*pinned, here_.pinned, overall_.pinned);
    for (const FigureRow& row : {here_.pinned, overall_.pinned}) {
      for (QLabel* label : {row.name, row.share, row.gate}) label->setVisible(pinned.has_value());
    }
    unpin_->setVisible(pinned.has_value());
    go_back_->setVisible(pinned.has_value());
    pin_->setVisible(!pinned);
    go_back_->setEnabled(pinned && pinned->study->source.text != present.study->source.text);
    note_->setText(note());
    note_->setVisible(!note_->text().isEmpty());
  }

  QString note() const {
    if (!envelope_->problem().isEmpty()) return capitalised(envelope_->problem());
    const ShownSpread* shown = envelope_->present().spread.get();
    if (shown == nullptr || shown->robots_beyond_model() == 0) return {};
    return counted(shown->robots_beyond_model(), "robot") +
           " went beyond what the fast engine models" +
           (shown->has_hand_over ? ", so bullet took over."
                                 : ", and are unjudged until bullet runs them.");
  }

  const LiveEnvelope* envelope_;
  QPushButton* pin_ = make_button("Pin", "pin-design");
  QPushButton* go_back_ = make_button("Go back", "go-back-to-pinned");
  QPushButton* unpin_ = make_button("Unpin", "unpin-design");
  QLabel* title_ = make_figure("figures-title", "heading");
  QLabel* note_ = make_label({}, "muted", "figures-note");
  QGridLayout* grid_ = new QGridLayout(this);
  FigureSection here_{*grid_, "here"};
  FigureSection overall_{*grid_, "overall"};
};

}  // namespace

QWidget* make_design_figures(LiveEnvelope& envelope) { return new DesignFigures(envelope); }

}  // namespace trundle::ui
