#pragma once

#include <QWidget>

#include <optional>
#include <vector>

#include "core/study/floors.h"
#include "ui/document/study_document.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;

namespace trundle::ui {

/// Sets the friction and its range from a kind of wheel and the floors that it will meet.
class FrictionPicker : public QWidget {
 public:
  explicit FrictionPicker(StudyDocument& document);

 private:
  QWidget* make_card();
  void show_guess();
  void set_friction();

  StudyDocument* document_;
  QComboBox* wheel_;
  std::vector<QCheckBox*> floors_;
  QLabel* outcome_;
  QPushButton* set_;
  std::optional<FrictionGuess> guess_;
};

}  // namespace trundle::ui
