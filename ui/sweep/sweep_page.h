#pragma once

#include <QComboBox>
#include <QStackedWidget>

#include <array>

#include "ui/document/analysis.h"
#include "ui/document/workspace.h"
#include "ui/pages/job_bar.h"
#include "ui/pages/page.h"
#include "ui/plots/plot_view.h"
#include "ui/sweep/sweep_plots.h"

namespace trundle::ui {

class SweepDialog;

/// The latest sweep: its paths, a metric against a key, a tornado chart and a pass or fail map.
class SweepPage : public Page {
  Q_OBJECT
 public:
  explicit SweepPage(Workspace& workspace);

  QString title() const override { return "Sweep"; }
  std::vector<Picture> pictures() const override;
  std::vector<Export> exports() const override;

  /// Opens the dialog that starts a sweep.
  void ask();
  const Analysis<Sweep>& analysis() const { return analysis_; }

 private:
  QWidget* make_results();
  QLayout* make_choosers();
  std::array<PlotView*, 4> views() const { return {paths_, metric_, tornado_, map_}; }
  void start(const SweepPlan& plan);
  void take_result();
  void offer_choices(const SweepPlan& plan);
  SweepView chosen_view() const;
  void draw();
  QString describe(std::size_t point) const;
  void replay(std::size_t point);

  Workspace* workspace_;
  Analysis<Sweep> analysis_;
  SweepDialog* dialog_ = nullptr;
  JobBar* bar_;
  QPushButton* export_;
  QStackedWidget* stack_;
  QComboBox* metrics_;
  QComboBox* axes_;
  QLabel* second_label_;
  QComboBox* second_axes_;
  PlotView* paths_;
  PlotView* metric_;
  PlotView* tornado_;
  PlotView* map_;
};

}  // namespace trundle::ui
