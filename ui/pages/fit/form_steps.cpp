#include "ui/pages/fit/form_steps.h"

#include <QPushButton>

#include "ui/widgets/widgets.h"

namespace trundle::ui {

QGridLayout* restart_step(QWidget* step, const QString& heading) {
  qDeleteAll(step->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
  delete step->layout();
  auto* grid = new QGridLayout(step);
  grid->setContentsMargins(0, 8, 0, 0);
  grid->setSpacing(4);
  grid->addWidget(make_label(heading, "heading"), 0, 0, 1, 3);
  return grid;
}

void fold_away(QGridLayout& grid, const QString& id, const QString& noun,
               const QList<QWidget*>& widgets) {
  QPushButton* more = make_button("Show the other " + noun, id);
  grid.addWidget(more, grid.rowCount(), 0, 1, 3);
  for (QWidget* widget : widgets) widget->hide();
  QObject::connect(more, &QPushButton::clicked, more, [more, widgets] {
    for (QWidget* widget : widgets) widget->show();
    widgets.first()->setFocus();
    more->hide();
  });
}

}  // namespace trundle::ui
