#include "ui/widgets/theme/presentation.h"

#include <QApplication>
#include <QFile>
#include <QLineEdit>
#include <QPointer>

#include <utility>
#include <vector>

namespace trundle::ui {
namespace {

constexpr double type_growth = 1.5;
constexpr double line_growth = 2.2;
constexpr auto presenting_property = "presenting";
constexpr auto follower_name = "presentation-follower";

struct PresentationFollower : QObject {
  std::function<void()> follow;
};

QString presenting_rules() {
  QFile file(":/theme/presenting.qss");
  return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

void set_point_size(QWidget& widget, double size) {
  QFont font = widget.testAttribute(Qt::WA_SetFont) ? widget.font() : QFont();
  font.setPointSizeF(size);
  widget.setFont(font);
}

QWidgetList windows_without_parents() {
  QWidgetList windows = QApplication::topLevelWidgets();
  windows.removeIf([](const QWidget* window) { return window->parent() != nullptr; });
  return windows;
}

/// Each comes after its parent.
QWidgetList widgets_from_the_top() {
  QWidgetList widgets;
  for (QWidget* window : windows_without_parents())
    widgets << window << window->findChildren<QWidget*>();
  return widgets;
}

/// Widgets with a font or a width of their own do not follow the application's font. Under a style
/// sheet, Qt's inner parts may keep their font or take their parent's, as the order of restyling
/// falls. So each is given its size, parents first.
void scale_type(double factor, const QString& style_sheet) {
  std::vector<std::pair<QPointer<QWidget>, double>> sizes;
  for (QWidget* widget : widgets_from_the_top()) {
    // The style sheet sizes headlines.
    if (widget->property("role") != "headline")
      sizes.emplace_back(widget, widget->font().pointSizeF() * factor);
    if (qobject_cast<QLineEdit*>(widget) && widget->minimumWidth() == widget->maximumWidth())
      widget->setFixedWidth(qRound(widget->minimumWidth() * factor));
  }
  QFont font = QApplication::font();
  font.setPointSizeF(font.pointSizeF() * factor);
  // Going straight from one sheet to another restyles each widget once for every ancestor.
  qApp->setStyleSheet({});
  QApplication::setFont(font);
  qApp->setStyleSheet(style_sheet);
  for (const auto& [widget, size] : sizes) {
    if (!widget.isNull() && size > 0 && !qFuzzyCompare(widget->font().pointSizeF(), size))
      set_point_size(*widget, size);
  }
}

}  // namespace

void set_presenting(bool is_on) {
  if (is_on == is_presenting()) return;
  qApp->setProperty(presenting_property, is_on);
  QString sheet = qApp->styleSheet();
  scale_type(is_on ? type_growth : 1 / type_growth,
             is_on ? sheet + presenting_rules() : sheet.remove(presenting_rules()));
  // One follower may delete another.
  std::vector<QPointer<QObject>> followers;
  for (const QWidget* window : windows_without_parents()) {
    for (QObject* each : window->findChildren<QObject*>(follower_name))
      followers.emplace_back(each);
  }
  for (const auto& each : followers) {
    if (!each.isNull()) static_cast<PresentationFollower*>(each.data())->follow();
  }
}

bool is_presenting() { return qApp->property(presenting_property).toBool(); }

void on_presentation_change(QObject* owner, std::function<void()> follow) {
  auto* follower = new PresentationFollower;
  follower->follow = std::move(follow);
  follower->setObjectName(follower_name);
  follower->setParent(owner);
}

void follow_presentation(QObject* owner, const std::function<void()>& follow) {
  on_presentation_change(owner, follow);
  follow();
}

int type_scaled(int pixels) { return is_presenting() ? qRound(pixels * type_growth) : pixels; }

QPen stroke(QPen pen) {
  if (is_presenting()) pen.setWidthF(pen.widthF() * line_growth);
  return pen;
}

}  // namespace trundle::ui
