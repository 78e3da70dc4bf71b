#pragma once

#include "ui/document/workspace.h"
#include "ui/pages/page.h"

namespace trundle::ui {

class ChartStack;
class RobotView;
class RouteView;

/// The first page: one run in 3D, from above, and against time, beside the qualification.
class RunPage : public Page {
  Q_OBJECT
 public:
  explicit RunPage(Workspace& workspace);

  QString title() const override { return "Run"; }
  std::vector<Picture> pictures() const override;

 signals:
  void run_drawn();
  void report_wanted();

 private:
  QWidget* make_run_column(Workspace& workspace);
  QWidget* make_drawing_notes();
  QWidget* make_bars(Workspace& workspace);

  const Playback* playback_;
  RobotView* robot_;
  RouteView* path_;
  ChartStack* charts_;
};

}  // namespace trundle::ui
