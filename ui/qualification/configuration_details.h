#pragma once

#include <QScrollArea>

#include "ui/document/selection.h"

class QLabel;

namespace trundle::ui {

/// How the robot on show differs from the nominal one.
class ConfigurationDetails : public QScrollArea {
 public:
  ConfigurationDetails(const Selection& selection, const StudyDocument& document);

 private:
  void refresh();

  const Selection* selection_;
  const StudyDocument* document_;
  QLabel* summary_;
  QLabel* values_;
};

}  // namespace trundle::ui
