#pragma once

#include <QTabWidget>

#include "ui/document/study_document.h"
#include "ui/pages/page.h"

namespace trundle::ui {

/// The pages that serve the open study, under one row of tabs. Ctrl+1 to Ctrl+9 choose them.
class PageTabs : public QTabWidget {
  Q_OBJECT
 public:
  explicit PageTabs(StudyDocument& document);

  /// Takes ownership.
  void add(Page* page);
  Page& current() const { return *page(currentIndex()); }

 signals:
  void export_wanted(const trundle::ui::Export& wanted);

 private:
  Page* page(int index) const { return static_cast<Page*>(widget(index)); }
  void offer_pages();

  const StudyDocument* document_;
};

}  // namespace trundle::ui
