#pragma once

#include <QPainter>

#include "ui/plots/plot_frame.h"

namespace trundle::ui {

enum class Legend { shown, left_out };

PlotFrame draw_plot(QPainter& painter, QSize size, const Plot& plot, Legend legend);
/// Along the foot and the left of `room`, centred on the `area` inside the axes.
void draw_axis_titles(QPainter& painter, const QRectF& room, const QRectF& area, const PlotAxis& x,
                      const PlotAxis& y);
/// Draws over the pieces that stand for `item`, to make them stand out.
void draw_highlight(QPainter& painter, const Plot& plot, const PlotFrame& frame, std::size_t item);

}  // namespace trundle::ui
