#pragma once

#include <QWidget>

#include "ui/document/workspace.h"

namespace trundle::ui {

class PageTabs;
class StudyFiles;

/// The left of the window: the editors or, in their place, the open lesson. A lesson that is
/// opened also brings up its page.
class SidePane : public QWidget {
 public:
  SidePane(Workspace& workspace, StudyFiles& files, PageTabs& pages);
  void take_focus();

 private:
  void show_choice();
  /// Text needs more width than the editors do.
  void claim_width();

  const StudyDocument* document_;
  const PageTabs* pages_;
  QWidget* lesson_;
  QWidget* way_back_;
  QWidget* editors_;
  bool wants_editors_ = false;
};

}  // namespace trundle::ui
