#pragma once

#include <array>

#include "ui/document/workspace.h"
#include "ui/limits/limits_form.h"
#include "ui/limits/limits_report.h"
#include "ui/pages/job_bar.h"
#include "ui/pages/page.h"
#include "ui/plots/plot_view.h"

namespace trundle::ui {

/// The speed and acceleration limits that hold over the ranges: their boundaries and their proof.
/// It finds them when it is first shown.
class LimitsPage : public Page {
  Q_OBJECT
 public:
  explicit LimitsPage(Workspace& workspace);

  QString title() const override { return "Limits"; }
  bool serves(const Model& model) const override { return model.capability != nullptr; }
  std::vector<Picture> pictures() const override;
  std::vector<Export> exports() const override;

  const Analysis<LimitsReport>& analysis() const { return analysis_; }

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  QWidget* make_plots();
  QWidget* make_evidence();
  void start();
  void take_result();
  void show_state();
  void draw_boundaries();
  QString describe(std::size_t proof_run) const;
  void replay(std::size_t proof_run);
  void apply_to_controller();

  Workspace* workspace_;
  Analysis<LimitsReport> analysis_;
  bool has_started_ = false;
  JobBar* bar_;
  QPushButton* again_;
  QPushButton* export_;
  QPushButton* apply_;
  LimitsForm* form_;
  std::array<PlotView*, 4> boundaries_{};
  PlotView* proof_;
  QLabel* singles_;
};

}  // namespace trundle::ui
