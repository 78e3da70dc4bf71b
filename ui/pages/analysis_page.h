#pragma once

#include <QSplitter>
#include <QStackedWidget>

#include "core/analysis/job.h"
#include "core/analysis/search/search.h"
#include "ui/document/workspace.h"
#include "ui/pages/job_bar.h"
#include "ui/pages/option_fields.h"
#include "ui/pages/page.h"
#include "ui/plots/plot_view.h"

namespace trundle::ui {

/// The page of an analysis that waits for its start button: a job bar, a row of options, and an
/// invitation that stands in for the results until there are some.
class AnalysisPage : public Page {
  Q_OBJECT

 public:
  struct Words {
    QString title;
    QString start;
    QString invitation;
  };

  QString title() const override { return words_.title; }
  QString refusal_of(const Study& study) const override;
  std::vector<Picture> pictures() const override;
  /// The folder that its command would write.
  std::vector<Export> exports() const override;

  const AnalysisJob& job() const { return job_; }
  /// Null until there are some.
  const Findings* findings() const { return job_.findings(); }
  /// The analysis's own result. There must be findings.
  template <class Result>
  const Result& found() const {
    return *findings()->shared<Result>();
  }

 protected:
  /// Runs off the interface thread, so it must own what it reads.
  using Work = std::function<Findings(Job&)>;

  /// `command` names the analysis in the registry.
  AnalysisPage(Workspace& workspace, std::string_view command, Words words);

  /// What the options' controls say.
  virtual Arguments arguments() const;
  /// Runs the analysis with `arguments()`. May throw InputError, which the page shows.
  virtual void start();
  /// For a page that asks for more than options can say: `work` takes the place of the analysis's
  /// own. Give `followed` to work on the toolbar's engine, so that choosing another makes the
  /// result stale.
  void start_with(Work work, const Engine* followed = nullptr);
  bool has_result() const { return findings() != nullptr; }
  /// Called only while there is one. The bar has the report's headline and summary already.
  virtual void show_result() = 0;
  /// Goes under its exported pictures. Called only while there is a result.
  virtual QString caption() const { return document().title(); }

  /// Adds the control that the option declares, whose value then reaches `arguments()`.
  OptionControl add_option(const Option& option);
  void add_option(const QString& label, QWidget* field);
  /// A hidden control, with its label, leaves its option out of `arguments()`.
  void show_option(QWidget* field, bool is_shown);
  /// Words that fill the rest of the row of options.
  void add_note(QLabel* note);
  ParameterField* add_option(const Parameter& parameter);
  /// `results`, or the invitation while there are none.
  QWidget* or_invitation(QWidget* results);
  void set_body(QWidget* body);
  void refresh_result();
  /// For work that is worth keeping unfinished: Cancel becomes Stop, and what it then gives is
  /// kept.
  void keep_when_stopped();

  Workspace& workspace() const { return *workspace_; }
  StudyDocument& document() const { return workspace_->document; }
  Selection& selection() const { return workspace_->selection; }

  JobBar& bar() const { return *bar_; }
  Notice& refusal() const { return *refusal_; }

  void replay(const Witness& witness, const StudyPtr& study, const Engine& engine) const;
  /// Makes an edit that follows from the result, and so leaves it fresh. Says why if it is refused.
  bool apply(const QString& name, const Edit& edit);
  /// A button that applies `edit` to the very study that the result is of, and so only once.
  void add_adopt_button(
      const QString& what, const QString& tip, Edit edit,
      std::function<bool()> is_adoptable = [] { return true; });

 private:
  void try_start();
  void show_state();

  Workspace* workspace_;
  const Analysis* analysis_;
  QString command_;
  Words words_;
  AnalysisJob job_;
  std::vector<OptionControl> controls_;
  std::stop_source stop_;
  JobBar* bar_ = new JobBar(job_);
  QPushButton* again_ = make_start_button(words_.start, "start-" + command_);
  QPushButton* export_ = bar_->add_button("Export…", "export-" + command_);
  QPushButton* first_start_ = make_start_button(words_.start, "start-" + command_);
  QHBoxLayout* options_ = new QHBoxLayout;
  Notice* refusal_ = new Notice("error", "option-refusal");
  QStackedWidget* stack_ = new QStackedWidget;
};

}  // namespace trundle::ui
