#pragma once

#include "core/analysis/comparison.h"
#include "ui/document/analysis.h"
#include "ui/document/workspace.h"
#include "ui/pages/page.h"

class QComboBox;
class QLabel;
class QPushButton;
class QStackedWidget;

namespace trundle::ui {

class ContenderList;
class JobBar;
class Notice;
class ParameterField;
class PlotLegend;
class PlotView;

/// Several studies on one route: their paths overlaid, and a table of how each fared.
class ComparePage : public Page {
  Q_OBJECT
 public:
  explicit ComparePage(Workspace& workspace);

  QString title() const override { return "Compare"; }
  bool serves(const Model& model) const override { return model.follows_routes(); }
  std::vector<Picture> pictures() const override;
  std::vector<Export> exports() const override;
  const Analysis<Comparison>& analysis() const { return analysis_; }

 private:
  QWidget* make_choices();
  QWidget* make_results();
  void add_file();
  void start();
  std::shared_ptr<const Route> route() const;
  void take_result();
  void show_state();

  Workspace* workspace_;
  Analysis<Comparison> analysis_;
  JobBar* bar_;
  QPushButton* again_;
  QPushButton* export_;
  QPushButton* first_start_;
  Notice* refusal_;
  ContenderList* list_;
  ParameterField* robots_;
  QComboBox* engine_;
  QStackedWidget* stack_;
  PlotLegend* legend_;
  PlotView* paths_;
  PlotView* errors_;
  QLabel* table_;
  Notice* warnings_;
};

}  // namespace trundle::ui
