#include "ui/theme/theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace trundle::ui {
namespace {

QString style_sheet() {
  QFile file(":/theme/style.qss");
  if (!file.open(QIODevice::ReadOnly)) return {};
  QString sheet = QString::fromUtf8(file.readAll());
  using namespace colour;
  for (const auto& [name, value] : {std::pair{"@ink", ink},
                                    {"@muted", muted},
                                    {"@rule", rule},
                                    {"@grid", grid},
                                    {"@chrome", chrome},
                                    {"@accent", accent},
                                    {"@track", track},
                                    {"@tint", tint},
                                    {"@failure", failure}}) {
    sheet.replace(name, value.name());
  }
  return sheet;
}

QPalette light_palette() {
  QPalette palette(colour::chrome, Qt::white);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, colour::ink);
    palette.setColor(QPalette::Disabled, role, colour::muted.lighter(150));
  }
  palette.setColor(QPalette::Base, Qt::white);
  palette.setColor(QPalette::Highlight, colour::accent);
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::Link, colour::accent);
  palette.setColor(QPalette::PlaceholderText, colour::muted);
  return palette;
}

}  // namespace

QPen line_pen(std::size_t index) {
  // Okabe and Ito's blue, orange, green, purple and sky blue, then Tol's indigo and olive.
  constexpr std::array<QRgb, line_colours> colours{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7,
                                                   0x56b4e9, 0x332288, 0x999933};
  return {QColor(colours.at(index % colours.size())), 1.5};
}

QColor ramp_colour(double share) {
  // Viridis, short of its palest end.
  constexpr std::array<QColor, 4> stops{
      {{68, 1, 84}, {53, 95, 141}, {34, 168, 132}, {170, 205, 45}}};
  const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  const auto mix = [&](int (QColor::*part)() const) {
    return qRound(std::lerp((stops.at(below).*part)(), (stops.at(below + 1).*part)(),
                            place - static_cast<double>(below)));
  };
  return {mix(&QColor::red), mix(&QColor::green), mix(&QColor::blue)};
}

QPen reference_pen() { return {colour::ink, 1, Qt::DashLine}; }
QPen previous_pen() { return {QColor(0xb4, 0xbb, 0xc4), 1}; }
QPen gate_pen() { return {colour::failure, 1, Qt::DashLine}; }
QPen breach_pen() { return {colour::failure, 1.5}; }
QPen failure_pen() { return {colour::failure, 2, Qt::DotLine}; }

QFont small_font() {
  QFont font = QApplication::font();
  font.setPointSizeF(font.pointSizeF() * 0.88);
  return font;
}

QFont bold_font() {
  QFont font = QApplication::font();
  font.setBold(true);
  return font;
}

QIcon icon(const QString& name) { return QIcon(":/icons/" + name + ".svg"); }

void apply_theme() {
  QApplication::setStyle("Fusion");
  QApplication::setPalette(light_palette());
  QApplication::setWindowIcon(icon("trundle"));
  qApp->setStyleSheet(style_sheet());
}

}  // namespace trundle::ui
