#pragma once

#include <QSet>
#include <QWidget>

#include "ui/document/free_drive.h"

class QLabel;

namespace trundle::ui {

/// Takes the transport bar's place in free drive, and turns held keys into steering.
class DriveBar : public QWidget {
 public:
  DriveBar(FreeDrive& free_drive, const StudyDocument& document);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void refresh();
  void steer();

  FreeDrive* free_drive_;
  const StudyDocument* document_;
  QLabel* hint_;
  QSet<int> held_;
};

}  // namespace trundle::ui
