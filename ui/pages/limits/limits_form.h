#pragma once

#include <QCheckBox>

#include <array>

#include "core/analysis/limits/limits.h"
#include "ui/document/study_document.h"
#include "ui/editors/number_field.h"
#include "ui/pages/widget_list.h"
#include "ui/widgets/widgets.h"

namespace trundle::ui {

/// The style, the margin, and the five limits with what binds each. Typing a limit holds it at that
/// value, which the study keeps.
class LimitsForm : public WidgetList {
  Q_OBJECT
 public:
  explicit LimitsForm(StudyDocument& document);

  void show_limits(const Limits& limits);
  void forget_limits();

 private:
  struct Row {
    NumberField* field = nullptr;
    QCheckBox* hold = nullptr;
    QLabel* binding = nullptr;
    std::optional<double> found;
  };

  QWidget* make_row(std::size_t index);
  void hold(std::size_t index, std::optional<double> value);
  void refresh();

  StudyDocument* document_;
  Notice* refusal_ = new Notice("error", "limit-refusal");
  std::array<Row, limit::count> rows_;
  QLabel* scope_ = make_label({}, "muted");
  QLabel* robots_ = make_label({}, "muted");
};

}  // namespace trundle::ui
