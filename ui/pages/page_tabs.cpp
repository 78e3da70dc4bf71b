#include "ui/pages/page_tabs.h"

#include <QShortcut>
#include <QTabBar>

#include "ui/support/widgets.h"

namespace trundle::ui {

PageTabs::PageTabs(StudyDocument& document) : document_(&document) {
  setObjectName("pages");
  tabBar()->setObjectName("page-tabs");
  ignore_wheel(tabBar());
  connect(&document, &StudyDocument::opened, this, [this] {
    setCurrentIndex(0);
    offer_pages();
  });
}

void PageTabs::add(Page* page) {
  const int index = addTab(page, page->title());
  page->setFocus();  // or its first button would get the focus, and with it the space bar
  connect(page, &Page::show_wanted, this, [this, index] { setCurrentIndex(index); });
  connect(page, &Page::export_wanted, this, &PageTabs::export_wanted);
  if (index < 9) {
    const QKeySequence keys(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index));
    setTabToolTip(index, keys.toString(QKeySequence::NativeText));
    connect(new QShortcut(keys, this), &QShortcut::activated, this, [this, index] {
      if (isTabVisible(index)) setCurrentIndex(index);
    });
  }
  offer_pages();
}

void PageTabs::offer_pages() {
  for (int i = 0; i < count(); ++i) setTabVisible(i, page(i)->serves(*document_->study().model));
}

}  // namespace trundle::ui
