#include <QApplication>
#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QMessageBox>
#include <QScreen>
#include <QTextBrowser>

#include "core/version.h"
#include "ui/help/manual.h"
#include "ui/help/manual_window.h"
#include "ui/pages/page_tabs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/presentation.h"
#include "ui/window/menus.h"

namespace trundle::ui {
namespace {

constexpr const char* controls_help = R"(
<tr><th align='left'>Playback<td>Space plays and pauses, R replays, comma and full stop step.
<tr><th align='left'>3D view<td>Drag to orbit, scroll to zoom, double-click to reset.
<tr><th align='left'>Charts<td>Drag to move the time cursor, scroll to zoom, Shift-drag to pan,
  double-click to see the whole run.
<tr><th align='left'>Fields<td>Type a number in the unit shown, or with any other: 14 cm, 0,14 m.
<tr><th align='left'>Editors<td>Left and right choose a tab, Tab goes through its fields, and the
  arrow keys move a slider. Ctrl+F searches the settings, and Esc clears the search.
<tr><th align='left'>Toolbar<td>Alt and a list's underlined letter go to it, and Space opens it.
<tr><th align='left'>Matrix<td>Click a cell, or move with the arrow keys, to replay its run.
<tr><th align='left'>Pages<td>Ctrl+1 is the run, Ctrl+2 the sweep, and so on; a tab's tip gives
  its keys. Ctrl+Page Down and Ctrl+Page Up step through them all.
<tr><th align='left'>Analyses<td>Ctrl+Enter starts the page's work, and Esc cancels it.
<tr><th align='left'>Plots<td>Click a point, bar, cell or path to replay its run, or choose one with
  the arrow keys and press Enter. Scroll to zoom.
<tr><th align='left'>Free&nbsp;drive<td>Steer with the arrow keys or WASD; Q and E move a base
  sideways if it can, or raise and lower powered legs. Drag from the robot to shove it. R restarts
  and Esc leaves.
<tr><th align='left'>Draw&nbsp;route<td>Click to add a waypoint, drag to move it, right-click to
  delete it. Scroll to zoom, Shift-drag to pan. Esc leaves.
<tr><th align='left'>Presenting<td>F11 fills the screen, in large type. Esc leaves.)";

constexpr const char* about_text = R"(<h3>Trundle %1</h3>
<p>A simulator for wheeled robots as they really get built.</p>
<p>It is free software under the GNU General Public License, version 3, and comes with no warranty.
It uses Qt %2, Qt Charts and Bullet.</p>)";

/// Read from the menus themselves, so that it cannot fall behind them.
QString shortcut_rows(const QMenuBar& bar) {
  QString rows;
  for (const QAction* heading : bar.actions()) {
    for (const QAction* action : heading->menu()->actions()) {
      if (action->shortcut().isEmpty()) continue;
      rows += "<tr><th align='left'>" + action->shortcut().toString(QKeySequence::NativeText) +
              "<td>" + action->iconText().remove("…").trimmed().toHtmlEscaped();
    }
  }
  return rows;
}

void show_controls(QMainWindow& window) {
  QDialog dialog(&window);
  dialog.setWindowTitle("Keys and mouse");
  auto* text = new QTextBrowser;
  text->setAccessibleName(dialog.windowTitle());
  text->setHtml("<style>th { padding-right: 10px }</style><table cellspacing='5'>" +
                shortcut_rows(*window.menuBar()) + "<tr><td>" + controls_help + "</table>");
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  auto* column = new QVBoxLayout(&dialog);
  column->addWidget(text);
  column->addWidget(buttons);
  dialog.resize(
      QSize(type_scaled(780), type_scaled(760)).boundedTo(window.screen()->availableSize() * 0.9));
  dialog.exec();
}

}  // namespace

void add_help_menu(QMainWindow& window, const PageTabs& pages) {
  QMenu* menu = window.menuBar()->addMenu("&Help");
  add_action(menu, "page-help", "&Help for this page", Qt::Key_F1,
             [&] { show_manual(window, help_for_page(pages.current().title())); });
  add_action(menu, "manual", "&Manual and tutorials", {},
             [&] { show_manual(window, manual_index()); });
  add_action(menu, "controls", "&Keys and mouse", Qt::SHIFT | Qt::Key_F1,
             [&] { show_controls(window); });
  add_action(menu, "about", "&About Trundle", {}, [&] {
    QMessageBox::about(&window, "About Trundle",
                       QString(about_text).arg(qt(version()), qVersion()));
  });
}

}  // namespace trundle::ui
