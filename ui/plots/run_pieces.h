#pragma once

#include <vector>

#include "core/run/trace.h"
#include "core/run/verdict.h"
#include "ui/plots/plot.h"

namespace trundle::ui {

// How runs look on any plot. A failure differs in shape, so that no verdict rests on colour.

QPolygonF polygon_of(const std::vector<PlotPoint>& points);
/// Two channels of a trace against each other, in about a thousand points.
QPolygonF trace_path(const Trace& trace, std::size_t x, std::size_t y);
/// A dot in `colour` if the run passes.
PlotMark run_mark(QPointF at, const Verdict& verdict, const QColor& colour, std::size_t item);
/// A cell of a map on two category axes, shaded as in the qualification's matrix.
PlotBox run_cell(std::size_t column, std::size_t row, const Verdict& verdict, std::size_t item);
/// Keys for the kinds of failure among the marks of `plot`.
void add_failure_keys(Plot& plot);
std::vector<PlotKey> run_cell_keys();
/// "Passes. Closest: …", or how it fails.
QString verdict_text(const Study& study, const Scenario& scenario, const Run& run);

}  // namespace trundle::ui
