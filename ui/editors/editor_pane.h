#pragma once

#include <QWidget>

#include "ui/document/selection.h"

namespace trundle::ui {

/// The left of the window: the editors' tabs, above the study's warnings.
class EditorPane : public QWidget {
 public:
  EditorPane(StudyDocument& document, Selection& selection);
};

}  // namespace trundle::ui
