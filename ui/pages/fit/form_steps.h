#pragma once

#include <QGridLayout>

namespace trundle::ui {

/// Empties a step of a form, and gives it a heading and a grid of three columns.
QGridLayout* restart_step(QWidget* step, const QString& heading);
/// Ends a step with a button that shows the rows which few logs need.
void fold_away(QGridLayout& grid, const QString& id, const QString& noun,
               const QList<QWidget*>& widgets);

}  // namespace trundle::ui
