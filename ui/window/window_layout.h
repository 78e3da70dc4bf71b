#pragma once

#include <QMap>
#include <QObject>

class QMainWindow;
class QTabWidget;

namespace trundle::ui {

class PageTabs;
class Splitter;

/// Keeps the window's place and size, its dividers, its page and its editor in the settings.
class WindowLayout : public QObject {
 public:
  /// `window` must have all its panes.
  WindowLayout(QMainWindow& window, PageTabs& pages);

  /// Whatever is missing or damaged stays as usual.
  void restore();
  void restore_page();
  void save() const;
  void reset();

 private:
  void fit_screen();

  QMainWindow* window_;
  PageTabs* pages_;
  QTabWidget* editors_;
  int usual_editor_;
  QMap<QString, Splitter*> splitters_;  ///< by their keys in the settings
};

}  // namespace trundle::ui
