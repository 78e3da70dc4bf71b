#pragma once

#include <QPushButton>

namespace trundle::ui {

/// The blue button that starts a page's work. Ctrl+Enter presses it while it shows.
QPushButton* make_start_button(const QString& text, const QString& id);
/// Esc presses it while it shows.
QPushButton* make_cancel_button(const QString& id);
/// Presses the blue button that `page` shows, if there is one.
void press_start_button(const QWidget& page);

}  // namespace trundle::ui
