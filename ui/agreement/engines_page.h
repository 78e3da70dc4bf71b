#pragma once

#include "ui/agreement/difference_table.h"
#include "ui/document/workspace.h"
#include "ui/pages/job_bar.h"
#include "ui/pages/page.h"
#include "ui/plots/plot_view.h"

class QSpinBox;

namespace trundle::ui {

/// The quickest engine against the most trusted one, on the same robots in every scenario.
class EnginesPage : public Page {
  Q_OBJECT
 public:
  explicit EnginesPage(Workspace& workspace);

  QString title() const override { return "Engines"; }
  bool serves(const Model& model) const override;
  std::vector<Picture> pictures() const override;
  std::vector<Export> exports() const override;

  const Analysis<Agreement>& analysis() const { return analysis_; }

 private:
  QLayout* make_controls();
  std::size_t robots() const;
  void start();
  void take_result();
  void show_state();
  void draw_scatter();
  QString describe(std::size_t run) const;
  void replay(std::size_t run);

  Workspace* workspace_;
  Analysis<Agreement> analysis_;
  JobBar* bar_;
  QPushButton* compare_;
  QPushButton* export_;
  QSpinBox* robots_;
  QLabel* estimate_;
  QComboBox* replay_on_;
  DifferenceTable* table_;
  PlotView* scatter_;
};

}  // namespace trundle::ui
