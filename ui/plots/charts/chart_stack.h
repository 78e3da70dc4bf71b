#pragma once

#include <QWidget>

#include <vector>

#include "core/charts/chart_layout.h"
#include "core/report/plot.h"
#include "ui/document/playback.h"
#include "ui/widgets/picture.h"

class QGridLayout;
class QToolButton;

namespace trundle::ui {

class Overlays;
class SideChart;
class TimeChart;

/// The charts that the user has chosen: those against time one above another, on one time axis, and
/// any others beside them.
class ChartStack : public QWidget {
  Q_OBJECT
 public:
  ChartStack(Playback& playback, Overlays& overlays);

  const Playback& playback() const { return *playback_; }
  Overlays& overlays() const { return *overlays_; }
  /// Of the run on show; null while there is none.
  const Model* model() const { return playback_->current() ? model_.get() : nullptr; }
  /// Those of the model's charts that the study calls for.
  const std::vector<std::size_t>& offered() const { return offered_; }

  const ChartLayout& chosen() const { return chosen_; }
  /// They stay until another kind of robot is opened.
  void choose(ChartLayout charts);
  void choose_usual();
  /// These two say so if there would be too many. The last chart stays.
  void add(const std::vector<RunChart>& charts);
  void toggle(const RunChart& chart);

  /// Any chart of the run on show, as it would be drawn now.
  Plot plot_of(const RunChart& chart) const;
  std::vector<Picture> pictures() const;
  Span times() const;

 signals:
  /// The playback's present run has reached the screen.
  void run_drawn();
  void chosen_changed();

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  enum class Charts { all, with_bands };

  void take_run();
  bool has_columns_of(const ShownRun& run) const;
  void offer_charts(const ShownRun& run);
  void show_chosen();
  void clear();
  void rebuild();
  void add_time_chart(const RunChart& shown, std::size_t count, bool is_alone);
  void share_height();
  void plot();
  void plot_some(Charts which);
  Span whole_time() const;
  void scrub_to(double time);
  void zoom_about(double time, double factor);
  void zoom_to(double from, double length);

  Playback* playback_;
  Overlays* overlays_;
  std::shared_ptr<const Model> model_;  ///< keeps its study
  std::string scenario_;
  std::vector<std::size_t> offered_;
  ChartLayout chosen_;
  bool is_own_layout_ = false;  ///< the user built or opened it, so nothing else replaces it
  std::vector<TimeChart*> charts_;
  std::vector<SideChart*> side_charts_;
  QGridLayout* grid_;
  QGridLayout* side_grid_;
  QToolButton* chooser_;
  std::optional<Span> zoom_;
  bool awaits_paint_ = false;
  QTimer live_plot_;
};

}  // namespace trundle::ui
