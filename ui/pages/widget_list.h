#pragma once

#include <QBoxLayout>
#include <QScrollArea>

namespace trundle::ui {

/// A scrolling column of widgets that is filled afresh for each result.
class WidgetList : public QScrollArea {
 public:
  /// `name` is for a screen reader.
  explicit WidgetList(const QString& name = "Details");

  void clear();
  /// Takes ownership.
  void add(QWidget* row);

 private:
  QVBoxLayout* column_ = nullptr;
};

}  // namespace trundle::ui
