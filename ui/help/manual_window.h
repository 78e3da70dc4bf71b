#pragma once

#include <QUrl>
#include <QWidget>

namespace trundle::ui {

/// Shows that place of the manual in a window of its own, which can stay open beside `owner`.
void show_manual(QWidget& owner, const QUrl& place);

}  // namespace trundle::ui
