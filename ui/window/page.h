#pragma once

#include <QWidget>

#include <vector>

#include "ui/support/picture.h"

namespace trundle::ui {

/// One tab of the middle of the window.
class Page : public QWidget {
 public:
  virtual QString title() const = 0;
  /// What the Export menu offers while this page shows.
  virtual std::vector<Picture> pictures() const = 0;
};

}  // namespace trundle::ui
