#pragma once

#include <QWidget>

#include "ui/document/workspace.h"

namespace trundle::ui {

/// The left of the window: the editors' tabs, above the study's warnings.
class EditorPane : public QWidget {
 public:
  explicit EditorPane(Workspace& workspace);
};

}  // namespace trundle::ui
