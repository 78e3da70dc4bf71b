#include "ui/plots/charts/chart_stack.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QMenu>
#include <QToolButton>

#include <algorithm>
#include <utility>

#include "core/charts/chart_plots.h"
#include "core/study/looks.h"
#include "core/study/own_code.h"
#include "ui/document/free_drive.h"
#include "ui/plots/charts/chart_parts.h"
#include "ui/plots/charts/overlays.h"
#include "ui/plots/charts/side_chart.h"
#include "ui/plots/charts/time_chart.h"
#include "ui/plots/zoom_keys.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/presentation.h"
#include "ui/widgets/theme/theme.h"

namespace trundle::ui {
namespace {

constexpr double shortest_zoom = 0.1;  // s
constexpr int live_plot_ms = 100;      // which leaves time for the 3D view's frames

/// Large type leaves room for two, so neither is spent on a chart that stays at zero.
ChartLayout first_charts(const ShownRun& run) {
  const std::vector<Chart>& charts = run.model().looks->charts;
  const auto is_idle = [&](const Chart& chart) {
    for (std::size_t row = 0; row < run.trace.rows(); ++row) {
      if (run.trace.at(row, chart.lines.front().channel) != 0) return false;
    }
    return !run.is_live();
  };
  // The first chart of a part that is on tells more than the robot's third.
  std::vector<std::size_t> order = charts_in_use(*run.study);
  const auto of_part =
      std::ranges::find_if(order, [&](std::size_t i) { return !charts[i].needs.setting.empty(); });
  if (of_part != order.end()) std::rotate(order.begin() + 1, of_part, of_part + 1);
  // So does that of the first signal which the user's own code shows.
  if (const auto* code = run.model().capabilities.find<OwnCode>(); code && !code->shown.empty()) {
    const auto own = order.end() - std::ssize(code->shown);
    std::rotate(order.begin() + 1, own, own + 1);
  }
  std::vector<std::size_t> first;
  for (const std::size_t i : order) {
    if (first.size() == (is_presenting() ? 2U : 3U)) break;
    if (i == 0 || !is_presenting() || !is_idle(charts[i])) first.push_back(i);
  }
  std::ranges::sort(first);
  ChartLayout layout(first.size());
  std::ranges::transform(first, layout.begin(),
                         [&](std::size_t i) { return declared_chart(run.model(), i); });
  return layout;
}

/// Where a chart goes, as a rectangle of the grid's cells. Many stand two abreast.
QRect chart_cells(std::size_t index, std::size_t count, std::size_t most_in_one_column = 5) {
  if (count <= most_in_one_column || (index == 0 && count % 2 == 1))
    return {0, static_cast<int>(index), 2, 1};
  const auto place = static_cast<int>(index + count % 2);
  return {place % 2, place / 2, 1, 1};
}

}  // namespace

ChartStack::ChartStack(Playback& playback, Overlays& overlays)
    : playback_(&playback),
      overlays_(&overlays),
      grid_(new QGridLayout),
      side_grid_(new QGridLayout),
      chooser_(new QToolButton(this)) {
  setObjectName("charts");
  setAccessibleName("Charts against time");
  setFocusPolicy(Qt::TabFocus);
  chooser_->setObjectName("chart-chooser");
  chooser_->setText("Charts");
  chooser_->setToolTip("Choose the charts, chart any signal, or overlay another run");
  chooser_->setIcon(icon("down"));
  chooser_->setFont(small_font());
  chooser_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  chooser_->setPopupMode(QToolButton::InstantPopup);
  chooser_->setMenu(new QMenu(chooser_));
  const auto fill_menu = [this] { fill_chart_menu(*chooser_->menu(), *this); };
  connect(chooser_->menu(), &QMenu::aboutToShow, this, fill_menu);
  // Its ticks stay true while it is closed. Queued, since one of its actions may be at work.
  connect(this, &ChartStack::chosen_changed, this, fill_menu, Qt::QueuedConnection);

  chooser_->hide();
  auto* both = new QHBoxLayout(this);
  both->setContentsMargins({});
  both->setSpacing(0);
  both->addLayout(grid_);
  both->addLayout(side_grid_);
  live_plot_.setSingleShot(true);
  live_plot_.setInterval(live_plot_ms);
  connect(&live_plot_, &QTimer::timeout, this, &ChartStack::plot);
  connect(&playback, &Playback::run_changed, this, &ChartStack::take_run);
  connect(&playback, &Playback::spread_changed, this, [this] { plot_some(Charts::with_bands); });
  connect(&overlays, &Overlays::changed, this, &ChartStack::plot);
  connect(&playback, &Playback::time_changed, this, [this] {
    for (TimeChart* chart : charts_) chart->move_cursor();
  });
  follow_presentation(this, [this] {
    chooser_->resize(chooser_->sizeHint().width(), type_scaled(21));
    chooser_->move(width() - chooser_->width() - 6, 1);
    offered_.clear();  // so that the charts are made afresh
    take_run();
  });
}

void ChartStack::choose(ChartLayout charts) {
  chosen_ = std::move(charts);
  is_own_layout_ = true;
  show_chosen();
}

void ChartStack::choose_usual() {
  if (model() == nullptr) return;
  chosen_ = first_charts(*playback_->current());
  is_own_layout_ = false;
  show_chosen();
}

void ChartStack::add(const std::vector<RunChart>& charts) {
  if (attempt(this, "The chart was not added.", [&] { add_charts(chosen_, charts); }))
    choose(chosen_);
}

void ChartStack::toggle(const RunChart& chart) {
  if (const auto shown = std::ranges::find(chosen_, chart.text, &RunChart::text);
      shown != chosen_.end()) {
    if (chosen_.size() > 1) chosen_.erase(shown);
  } else if (attempt(this, "The chart was not added.", [&] { add_charts(chosen_, {chart}); })) {
    // The model's own charts keep their order, ahead of the user's.
    const auto place = std::ranges::find_if(chosen_, [&](const RunChart& each) {
      return each.declared.value_or(SIZE_MAX) >= chart.declared.value_or(SIZE_MAX);
    });
    std::rotate(place, chosen_.end() - 1, chosen_.end());
  }
  show_chosen();
}

Plot ChartStack::plot_of(const RunChart& chart) const {
  Plot plot = chart_plot(*playback_, overlays_->all(), chart, times(), !zoom_);
  std::ranges::reverse(plot.lines);  // so that the first is drawn on top
  std::ranges::stable_partition(plot.lines,
                                [](const PlotLine& line) { return line.pen == pens::previous; });
  return plot;
}

std::vector<Picture> ChartStack::pictures() const {
  std::vector<Picture> all;
  all.reserve(chosen_.size());
  for (const RunChart& chart : chosen_) {
    Picture picture = plot_picture(plot_of(chart));
    picture.title = chart_name(*model_, chart);
    if (chart.kind == RunChart::Kind::time) picture.size = {900, 400};
    picture.reframe = [model = model_, chart, frames_gates = !zoom_](Plot& plot) {
      frame_chart(plot, *model, chart, frames_gates);
    };
    all.push_back(std::move(picture));
  }
  return all;
}

Span ChartStack::times() const { return zoom_.value_or(whole_time()); }

Span ChartStack::whole_time() const {
  const ShownRun& run = *playback_->current();
  if (!run.is_live()) return {0, run.subject.scenario.options.duration};
  const double end = std::max(run.trace.end_time(), FreeDrive::history);
  return {end - FreeDrive::history, end};
}

void ChartStack::take_run() {
  const ShownRun* run = playback_->current();
  if (!run) {
    clear();
    chooser_->hide();
    return;
  }
  const std::string& scenario = run->subject.scenario.name;
  if (!has_columns_of(*run) || charts_in_use(*run->study) != offered_ ||
      (is_presenting() && scenario != scenario_))
    offer_charts(*run);
  if (charts_.empty() && side_charts_.empty()) rebuild();

  if (std::exchange(scenario_, scenario) != scenario || run->is_live() ||
      times().high > whole_time().high) {
    zoom_.reset();
  }
  if (!run->is_live()) {
    awaits_paint_ = true;
    plot();
  } else if (!live_plot_.isActive()) {
    live_plot_.start();
  }
}

bool ChartStack::has_columns_of(const ShownRun& run) const {
  return model_ && model_->name == run.model().name && model_->channels == run.model().channels;
}

void ChartStack::offer_charts(const ShownRun& run) {
  clear();
  if (!has_columns_of(run)) is_own_layout_ = false;
  model_ = {run.study, &run.model()};
  zoom_.reset();
  if (!is_own_layout_) chosen_ = first_charts(*playback_->current());
  offered_ = charts_in_use(*playback_->current()->study);
  fill_chart_menu(*chooser_->menu(), *this);
  emit chosen_changed();
}

void ChartStack::show_chosen() {
  if (!playback_->current()) return;
  rebuild();
  plot();
  emit chosen_changed();
}

void ChartStack::clear() {
  for (const TimeChart* chart : std::exchange(charts_, {})) delete chart;
  for (const SideChart* chart : std::exchange(side_charts_, {})) delete chart;
}

void ChartStack::rebuild() {
  constexpr std::size_t most_side_rows = 2;
  clear();
  const auto timed =
      static_cast<std::size_t>(std::ranges::count(chosen_, RunChart::Kind::time, &RunChart::kind));
  const std::size_t others = chosen_.size() - timed;
  for (const RunChart& shown : chosen_) {
    if (shown.kind == RunChart::Kind::time) {
      add_time_chart(shown, timed, others == 0);
      continue;
    }
    const QRect cells = chart_cells(side_charts_.size(), others, most_side_rows);
    SideChart* chart = side_charts_.emplace_back(new SideChart(*playback_, shown));
    side_grid_->addWidget(chart, cells.y(), cells.x(), 1, cells.width());
    chart->show();
  }
  side_grid_->setContentsMargins(0, others == 0 ? 0 : chooser_->height() - 6, 0, 0);
  auto* both = static_cast<QHBoxLayout*>(layout());
  both->setStretch(0, timed == 0 ? 0 : 4);
  both->setStretch(1, others == 0 ? 0 : 3);
  share_height();
  chooser_->show();
  chooser_->raise();
}

/// The next of `count`. Those that are alone reach the chooser's corner.
void ChartStack::add_time_chart(const RunChart& shown, std::size_t count, bool is_alone) {
  const QRect cells = chart_cells(charts_.size(), count);
  const bool is_lowest = cells.y() == chart_cells(count - 1, count).y();
  auto* chart = new TimeChart(*playback_, shown,
                              is_lowest ? TimeChart::Use::lowest : TimeChart::Use::stacked);
  chart->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  grid_->addWidget(chart, cells.y(), cells.x(), 1, cells.width());
  if (is_alone && cells.topRight() == QPoint(1, 0)) chart->inset_header(chooser_->width());
  chart->show();  // now, or it would come up over the chooser
  charts_.push_back(chart);
  connect(chart, &TimeChart::scrubbed, this, &ChartStack::scrub_to);
  connect(chart, &TimeChart::panned, this,
          [this](double seconds) { zoom_to(times().low + seconds, times().high - times().low); });
  connect(chart, &TimeChart::zoomed, this, &ChartStack::zoom_about);
  connect(chart, &TimeChart::painted, this, [this] {
    if (std::exchange(awaits_paint_, false)) emit run_drawn();
  });
}

void ChartStack::resizeEvent(QResizeEvent* /*event*/) {
  share_height();
  chooser_->move(width() - chooser_->width() - 6, 1);
}

/// Gives every plot the same height, though only the lowest has labels under it.
void ChartStack::share_height() {
  for (const int column : {0, 1}) grid_->setColumnStretch(column, charts_.empty() ? 0 : 1);
  if (charts_.empty()) return;
  const int last = chart_cells(charts_.size() - 1, charts_.size()).y();
  const int trim = charts_.front()->trim_height();
  const int last_trim = charts_.back()->trim_height();
  const int share = std::max(0, height() - last * trim - last_trim) / (last + 1);
  for (int row = 0; row < grid_->rowCount(); ++row)
    grid_->setRowStretch(row, row < last ? share + trim : 0);
  grid_->setRowStretch(last, share + last_trim);
}

void ChartStack::plot() { plot_some(Charts::all); }

void ChartStack::plot_some(Charts which) {
  if (!playback_->current() || !has_columns_of(*playback_->current())) return;
  for (TimeChart* chart : charts_) {
    if (which == Charts::all || chart->shown().declared)
      chart->plot(chart_plot(*playback_, overlays_->all(), chart->shown(), times(), !zoom_));
  }
  if (which != Charts::all) return;
  for (SideChart* chart : side_charts_) chart->show_run(plot_of(chart->shown()));
}

void ChartStack::keyPressEvent(QKeyEvent* event) {
  constexpr double presses_across = 50;
  if (!playback_->current()) return event->ignore();
  const double length = times().high - times().low;
  if (const auto closer = zoom_of_key(*event)) {
    zoom_about(std::clamp(playback_->time(), times().low, times().high), 1 / *closer);
  } else if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
    scrub_to(playback_->time() +
             (event->key() == Qt::Key_Left ? -length : length) / presses_across);
    if (!times().contains(playback_->time())) zoom_to(playback_->time() - length / 2, length);
  } else {
    event->ignore();
  }
}

void ChartStack::scrub_to(double time) {
  playback_->set_playing(false);
  playback_->seek(time);
}

void ChartStack::zoom_about(double time, double factor) {
  const double length = times().high - times().low;
  const double zoomed = std::max(length * factor, shortest_zoom);
  zoom_to(time - (time - times().low) * zoomed / length, zoomed);
}

void ChartStack::zoom_to(double from, double length) {
  const Span whole = whole_time();
  if (length >= whole.high - whole.low || playback_->current()->is_live()) {
    zoom_.reset();
  } else {
    from = std::clamp(from, whole.low, whole.high - length);
    zoom_ = Span{from, std::min(from + length, whole.high)};
  }
  plot();
}

}  // namespace trundle::ui
