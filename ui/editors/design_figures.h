#pragma once

#include <QWidget>

#include "ui/document/live_envelope.h"

class QGridLayout;
class QLabel;
class QPushButton;

namespace trundle::ui {

/// The share of robots that pass and the tightest gate, for the present design and a pinned one.
class DesignFigures : public QWidget {
 public:
  explicit DesignFigures(LiveEnvelope& envelope);

 private:
  struct Row {
    QLabel* name = nullptr;
    QLabel* share = nullptr;
    QLabel* gate = nullptr;

    /// Waits, if `tally` is null.
    void show(const Study& study, const Tally* tally) const;
    void set_visible(bool visible) const;
  };
  struct Section {
    QLabel* heading = nullptr;
    Row present;
    Row pinned;
  };

  static Row add_row(QGridLayout& grid, const QString& name, const QString& id);
  static Section add_section(QGridLayout& grid, const QString& id);
  static void show_design(const LiveDesign& design, const Row& here, const Row& overall);
  void refresh();
  QString note() const;

  const LiveEnvelope* envelope_;
  QPushButton* pin_;
  QPushButton* go_back_;
  QPushButton* unpin_;
  QLabel* title_;
  QLabel* note_;
  Section here_;
  Section overall_;
};

}  // namespace trundle::ui
