#pragma once

#include "ui/document/autosave.h"

namespace trundle::ui {

class StudyFiles;

/// Autosaves this window's study, and offers back the work of windows that were killed.
class Recovery : public QObject {
 public:
  Recovery(StudyDocument& document, StudyFiles& files, QWidget& window);

  /// Asks about each abandoned draft until one is recovered. Gives false if there are none.
  bool offer();
  /// For a window that its user has chosen to close.
  void discard_own_draft() { autosave_.discard(); }

 private:
  int ask_about(const Draft& draft);
  void recover(const Draft& draft);

  StudyDocument* document_;
  StudyFiles* files_;
  QWidget* window_;
  Autosave autosave_;
};

}  // namespace trundle::ui
