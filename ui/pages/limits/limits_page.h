#pragma once

#include <array>

#include "ui/pages/analysis_page.h"
#include "ui/pages/limits/limits_form.h"
#include "ui/pages/table_view.h"

namespace trundle::ui {

/// The speed and acceleration limits that hold over the ranges: their boundaries and their proof.
/// It finds them when it is first shown.
class LimitsPage : public AnalysisPage {
  Q_OBJECT
 public:
  explicit LimitsPage(Workspace& workspace);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void start() override;
  void show_result() override;
  QString caption() const override;

  QWidget* make_plots();
  QWidget* make_evidence();

  const Limits& limits() const;
  void start_afresh();
  void draw_boundaries();
  QString describe(std::size_t proof_run) const;
  void replay_run(std::size_t proof_run);
  void apply_to_controller();

  bool has_started_ = false;
  LimitsRequest request_;  // of the latest start
  QPushButton* apply_ = bar().add_button("Apply to controller", "apply-limits");
  LimitsForm* form_ = new LimitsForm(document());
  std::array<PlotView*, 4> boundaries_{};
  PlotView* proof_ = new PlotView("limits-proof", Legend::left_out);
  TableView* singles_ = new TableView("single-limits");
  TableView* styles_ = new TableView("limit-styles");
};

}  // namespace trundle::ui
