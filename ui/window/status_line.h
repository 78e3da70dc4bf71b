#pragma once

#include <QStatusBar>

namespace trundle::ui {

/// A status bar that takes room only while it has news, and wraps news that is long.
class StatusLine : public QStatusBar {
 public:
  StatusLine();
  void say(const QString& news);

 protected:
  void paintEvent(QPaintEvent* event) override;
};

}  // namespace trundle::ui
