#include "ui/help/manual_window.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>
#include <QShortcut>

#include "ui/help/manual.h"
#include "ui/help/manual_view.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/theme/presentation.h"
#include "ui/widgets/widgets.h"

namespace trundle::ui {
namespace {

constexpr auto manual_window_name = "manual-window";

QLayout* make_navigation(ManualView* view) {
  QPushButton* back = make_button("Back", "manual-back");
  back->setShortcut(QKeySequence::Back);
  back->setEnabled(false);
  QObject::connect(back, &QPushButton::clicked, view, &ManualView::backward);
  QObject::connect(view, &ManualView::backwardAvailable, back, &QWidget::setEnabled);

  QPushButton* contents = make_button("Contents", "manual-contents");
  QObject::connect(contents, &QPushButton::clicked, view,
                   [view] { view->setSource(manual_index()); });

  auto* words = new QLineEdit;
  words->setObjectName("manual-search");
  words->setAccessibleName("Search the manual");
  words->setPlaceholderText("Search the manual (Ctrl+F)");
  new QShortcut(QKeySequence::Find, words, [words] { words->setFocus(Qt::ShortcutFocusReason); });
  QObject::connect(words, &QLineEdit::returnPressed, view, [=] { view->search(words->text()); });

  auto* row = new QHBoxLayout;
  row->setContentsMargins(8, 8, 8, 8);
  row->setSpacing(6);
  for (QPushButton* button : {back, contents}) {
    button->setAutoDefault(false);  // Enter belongs to the search
    row->addWidget(button);
  }
  row->addWidget(words, 1);
  return row;
}

QDialog* make_manual_window(QWidget& owner) {
  auto* window = new QDialog(&owner);
  window->setObjectName(manual_window_name);
  window->setWindowTitle("The Trundle manual");
  auto* view = new ManualView;
  auto* column = new QVBoxLayout(window);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addLayout(make_navigation(view));
  column->addWidget(view);
  window->resize(
      QSize(type_scaled(900), type_scaled(860)).boundedTo(owner.screen()->availableSize() * 0.9));
  return window;
}

}  // namespace

void show_manual(QWidget& owner, const QUrl& place) {
  if (manual_folder().isEmpty()) {
    ask(&owner, "The manual is not installed.", "It is the docs folder of Trundle's source.");
    return;
  }
  auto* window = owner.findChild<QDialog*>(manual_window_name);
  if (window == nullptr) window = make_manual_window(owner);
  // Shown first, since pictures are fitted to its width as they are read.
  window->show();
  window->raise();
  window->activateWindow();
  auto* view = window->findChild<QTextBrowser*>();
  view->setSource(place);
  view->setFocus();
}

}  // namespace trundle::ui
