#include "ui/theme/presentation.h"

#include <QApplication>
#include <QFile>
#include <QLineEdit>

#include "ui/theme/theme.h"

namespace trundle::ui {
namespace {

constexpr double type_growth = 1.5;
constexpr double line_growth = 2.2;

QString presenting_rules() {
  QFile file(":/theme/presenting.qss");
  return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// Widgets that were given a font or a width of their own do not follow the application's font.
void scale_type(double factor, const QString& style_sheet) {
  QWidgetList small;
  for (QWidget* widget : QApplication::allWidgets()) {
    if (qFuzzyCompare(widget->font().pointSizeF(), small_font().pointSizeF())) small << widget;
    if (qobject_cast<QLineEdit*>(widget) && widget->minimumWidth() == widget->maximumWidth())
      widget->setFixedWidth(qRound(widget->minimumWidth() * factor));
  }
  QFont font = QApplication::font();
  font.setPointSizeF(font.pointSizeF() * factor);
  // Going straight from one sheet to another restyles each widget once for every ancestor.
  qApp->setStyleSheet({});
  QApplication::setFont(font);
  qApp->setStyleSheet(style_sheet);
  for (QWidget* widget : small) widget->setFont(small_font());
}

}  // namespace

Presentation& Presentation::instance() {
  static Presentation only;
  return only;
}

void Presentation::set_on(bool on) {
  if (on == is_on_) return;
  is_on_ = on;
  QString sheet = qApp->styleSheet();
  scale_type(on ? type_growth : 1 / type_growth,
             on ? sheet + presenting_rules() : sheet.remove(presenting_rules()));
  emit changed();
}

int type_scaled(int pixels) { return is_presenting() ? qRound(pixels * type_growth) : pixels; }

QPen stroke(QPen pen) {
  if (is_presenting()) pen.setWidthF(pen.widthF() * line_growth);
  return pen;
}

}  // namespace trundle::ui
