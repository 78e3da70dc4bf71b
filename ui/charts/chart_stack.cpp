#include "ui/charts/chart_stack.h"

#include <QBoxLayout>

#include <algorithm>
#include <utility>

#include "ui/charts/time_chart.h"
#include "ui/document/free_drive.h"
#include "ui/support/text.h"

namespace trundle::ui {
namespace {

constexpr double shortest_zoom = 0.1;  // s
constexpr int live_plot_ms = 100;      // which leaves time for the 3D view's frames

}  // namespace

ChartStack::ChartStack(Playback& playback) : playback_(&playback) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  live_plot_.setSingleShot(true);
  live_plot_.setInterval(live_plot_ms);
  connect(&live_plot_, &QTimer::timeout, this, &ChartStack::plot);
  connect(&playback, &Playback::run_changed, this, &ChartStack::take_run);
  connect(&playback, &Playback::envelope_changed, this, &ChartStack::plot);
  connect(&playback, &Playback::time_changed, this, [this] {
    for (TimeChart* chart : charts_) chart->move_cursor();
  });
  take_run();
}

std::vector<Picture> ChartStack::pictures() const {
  std::vector<Picture> all;
  for (std::size_t i = 0; i < charts_.size(); ++i) {
    const auto draw = [this, i](QPainter& painter, QSize size) {
      if (i >= charts_.size()) return;
      TimeChart copy(*playback_, i, TimeChart::Use::exported);
      copy.setAttribute(Qt::WA_DontShowOnScreen);
      copy.resize(size);
      copy.show();
      copy.plot(times(), zoom_.has_value());
      copy.draw(painter);
    };
    all.push_back({qt(model_->charts[i].title), {900, 380}, draw});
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
    for (TimeChart* chart : std::exchange(charts_, {})) delete chart;
    model_ = nullptr;
    return;
  }
  if (&run->model() != model_) rebuild(run->model());
  const std::string& scenario = run->subject.scenario.name;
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

void ChartStack::rebuild(const Model& model) {
  for (TimeChart* chart : std::exchange(charts_, {})) delete chart;
  model_ = &model;
  zoom_.reset();
  for (std::size_t i = 0; i < model.charts.size(); ++i) {
    const bool is_lowest = i + 1 == model.charts.size();
    auto* chart =
        new TimeChart(*playback_, i, is_lowest ? TimeChart::Use::lowest : TimeChart::Use::stacked);
    chart->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    layout()->addWidget(chart);
    charts_.push_back(chart);
    connect(chart, &TimeChart::scrubbed, this, [this](double time) {
      playback_->set_playing(false);
      playback_->seek(time);
    });
    connect(chart, &TimeChart::panned, this,
            [this](double seconds) { zoom_to(times().low + seconds, times().high - times().low); });
    connect(chart, &TimeChart::zoomed, this, [this](double about, double factor) {
      const double length = times().high - times().low;
      const double zoomed = std::max(length * factor, shortest_zoom);
      zoom_to(about - (about - times().low) * zoomed / length, zoomed);
    });
    connect(chart, &TimeChart::painted, this, [this] {
      if (std::exchange(awaits_paint_, false)) emit run_drawn();
    });
  }
  share_height();
}

void ChartStack::resizeEvent(QResizeEvent* /*event*/) { share_height(); }

/// Gives every plot the same height, though only the lowest has labels under it.
void ChartStack::share_height() {
  int plots = height();
  for (const TimeChart* chart : charts_) plots -= chart->trim_height();
  for (TimeChart* chart : charts_) {
    const int share = std::max(0, plots) / static_cast<int>(charts_.size());
    static_cast<QBoxLayout*>(layout())->setStretchFactor(chart, share + chart->trim_height());
  }
}

void ChartStack::plot() {
  for (TimeChart* chart : charts_) chart->plot(times(), zoom_.has_value());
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
