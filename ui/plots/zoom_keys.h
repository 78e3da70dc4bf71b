#pragma once

#include <QKeyEvent>

#include <optional>

namespace trundle::ui {

/// How many times closer a key asks to look: plus and minus by a step, and Home all the way out.
inline std::optional<double> zoom_of_key(const QKeyEvent& event) {
  constexpr double step = 1.5;
  if (event.key() == Qt::Key_Plus || event.key() == Qt::Key_Equal) return step;
  if (event.key() == Qt::Key_Minus) return 1 / step;
  if (event.key() == Qt::Key_Home) return 1e-9;
  return std::nullopt;
}

}  // namespace trundle::ui
