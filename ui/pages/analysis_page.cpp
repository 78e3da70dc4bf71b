#include "ui/pages/analysis_page.h"

#include "core/analysis/registry.h"
#include "core/study/input_error.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/presentation.h"
#include "ui/widgets/without_flags.h"

namespace trundle::ui {
namespace {

/// For the worker's thread. The bar outlives the worker, which ends with the page's job.
std::function<void(const Stage&)> stage_shower(JobBar* bar, std::stop_token cancelled) {
  return [bar, cancelled = std::move(cancelled)](const Stage& stage) {
    QMetaObject::invokeMethod(bar, [bar, cancelled, stage] {
      if (!cancelled.stop_requested()) bar->show_stage(stage);
    });
  };
}

}  // namespace

AnalysisPage::AnalysisPage(Workspace& workspace, std::string_view command, Words words)
    : workspace_(&workspace),
      analysis_(&find_analysis(command)),
      command_(qt(command)),
      words_(std::move(words)),
      job_(workspace.document, workspace.selection) {
  export_->setToolTip("Writes these results to files");
  bar_->add_start_button(again_);
  options_->setSpacing(5);
  options_->addStretch();
  stack_->addWidget(make_invitation(make_label(words_.invitation, "muted"), first_start_));
  bar_->say(words_.title, "No results yet");

  column_of(this, {bar_, options_, refusal_});

  for (const QPushButton* button : {again_, first_start_})
    connect(button, &QPushButton::clicked, this, &AnalysisPage::try_start);
  connect(export_, &QPushButton::clicked, this, [this] { emit export_wanted(exports().front()); });
  connect(&job_, &AnalysisJob::result_changed, this, &AnalysisPage::refresh_result);
  connect(&job_, &AnalysisJob::changed, this, &AnalysisPage::show_state);
  connect(&workspace.document, &StudyDocument::changed, this, [this] { refusal_->say({}); });
  again_->hide();
  export_->setEnabled(false);
}

QString AnalysisPage::refusal_of(const Study& study) const {
  return refusal_text(analysis_->name, study, selection());
}

std::vector<Export> AnalysisPage::exports() const {
  return folder_exports(title(), analysis_->name, findings(), job_.is_stale());
}

Arguments AnalysisPage::arguments() const {
  Arguments given;
  for (const OptionControl& control : controls_) control.add_to(given);
  return given;
}

void AnalysisPage::start() { start_with({}); }

void AnalysisPage::start_with(Work work, const Engine* followed) {
  Arguments given = arguments();
  if (followed != nullptr) given.set(option::engine, {std::string(followed->name())});
  stop_ = {};
  job_.start(
      [analysis = analysis_, given, work = std::move(work), study = document().shared(),
       engines = selection().all_engines(), bar = bar_,
       stop = stop_](BatchControl control, const AnalysisJob::Publish& publish) {
        const auto on_stage = stage_shower(bar, control.stop);
        // Cancelling drops the result, and stopping keeps it; either ends the work.
        std::stop_source either = stop;
        const std::stop_callback on_cancel(control.stop, [&] { either.request_stop(); });
        control.stop = either.get_token();
        try {
          publish(Job(*analysis, given, {engines, control, on_stage, {}, publish}, study)
                      .perform(work));
        } catch (const Stopped&) {
          // Any earlier result stays on show.
        }
      },
      followed);
}

void AnalysisPage::keep_when_stopped() {
  bar_->stop_with([this] { stop_.request_stop(); });
}

OptionControl AnalysisPage::add_option(const Option& option) {
  const OptionControl& control = controls_.emplace_back(option, command_, document(), *refusal_);
  add_option(qt(option.label), control.widget());
  return control;
}

std::vector<Picture> AnalysisPage::pictures() const {
  if (!has_result()) return {};
  return plot_pictures(caption(), command_);
}

void AnalysisPage::add_option(const QString& label, QWidget* field) {
  field->setAccessibleName(label);
  options_->setContentsMargins(12, 2, 10, 6);
  auto* caption = new QLabel(label);
  options_->insertWidget(options_->count() - 1, caption);
  options_->insertWidget(options_->count() - 1, field);
  options_->insertSpacing(options_->count() - 1, 10);
  if (label != "Draws" && label != "Engine") return;
  // How a result is computed is clutter to a class, and large type needs the room.
  on_presentation_change(field, [caption, field] {
    caption->setHidden(is_presenting());
    field->setHidden(is_presenting());
  });
}

void AnalysisPage::show_option(QWidget* field, bool is_shown) {
  field->setEnabled(is_shown);
  field->setVisible(is_shown);
  options_->itemAt(options_->indexOf(field) - 1)->widget()->setVisible(is_shown);
}

void AnalysisPage::add_note(QLabel* note) {
  options_->insertWidget(options_->count() - 1, note, 1);
}

ParameterField* AnalysisPage::add_option(const Parameter& parameter) {
  auto* field = new ParameterField(parameter, *refusal_);
  add_option(qt(parameter.label), field);
  return field;
}

QWidget* AnalysisPage::or_invitation(QWidget* results) {
  stack_->addWidget(results);
  return stack_;
}

void AnalysisPage::set_body(QWidget* body) {
  static_cast<QVBoxLayout*>(layout())->addWidget(body, 1);
}

void AnalysisPage::refresh_result() {
  stack_->setCurrentIndex(has_result() ? 1 : 0);
  if (has_result()) {
    bar_->say(qt(findings()->report.headline), qt(findings()->report.summary));
    show_result();
  } else {
    bar_->say(words_.title, "No results yet");
  }
}

void AnalysisPage::replay(const Witness& witness, const StudyPtr& study,
                          const Engine& engine) const {
  selection().replay({witness.scenario, witness.robot, words_.title.toLower(), study}, engine);
}

bool AnalysisPage::apply(const QString& name, const Edit& edit) {
  const bool was_fresh = !job_.is_stale();
  const auto error = document().apply(name, edit);
  if (error) refusal_->say("Not applied: " + qt(error->what()));
  if (!error && was_fresh) job_.accept_edit();
  return !error;
}

void AnalysisPage::add_adopt_button(const QString& what, const QString& tip, Edit edit,
                                    std::function<bool()> is_adoptable) {
  QPushButton* button = bar_->add_button("Apply", "adopt-" + what);
  button->setToolTip(tip);
  button->setEnabled(false);
  const auto follow = [this, button, is_adoptable = std::move(is_adoptable)] {
    button->setEnabled(has_result() && !job_.is_running() && is_adoptable() &&
                       findings()->study->source.text == document().study().source.text);
  };
  connect(&document(), &StudyDocument::changed, this, follow);
  connect(&job_, &AnalysisJob::changed, this, follow);
  connect(button, &QPushButton::clicked, this,
          [this, what, edit = std::move(edit)] { apply("Apply " + what, edit); });
}

void AnalysisPage::try_start() {
  setFocus();  // which commits a half-typed option, and keeps the space bar off the next button
  refusal_->say({});
  try {
    start();
  } catch (const InputError& error) {
    refusal_->say(without_flags(qt(error.what())));
  }
}

void AnalysisPage::show_state() {
  again_->setVisible(has_result() && !job_.is_running());
  first_start_->setEnabled(!job_.is_running());
  export_->setEnabled(!exports().empty());
}

}  // namespace trundle::ui
