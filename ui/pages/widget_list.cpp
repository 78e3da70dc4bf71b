#include "ui/pages/widget_list.h"

namespace trundle::ui {

WidgetList::WidgetList(const QString& name) {
  setAccessibleName(name);
  setWidgetResizable(true);
  clear();
}

void WidgetList::clear() {
  auto* body = new QWidget;
  column_ = new QVBoxLayout(body);
  column_->setContentsMargins(12, 6, 10, 6);
  column_->addStretch();
  setWidget(body);  // which deletes the old one
  body->show();
}

void WidgetList::add(QWidget* row) { column_->insertWidget(column_->count() - 1, row); }

}  // namespace trundle::ui
