#include "ui/pages/tune/tuned_keys_form.h"

#include <QScrollBar>

#include "core/report/words.h"
#include "core/study/format/controller_format.h"
#include "core/study/knob.h"
#include "ui/editors/parameter_row.h"
#include "ui/widgets/text.h"

namespace trundle::ui {

TunedKeysForm::TunedKeysForm(StudyDocument& document, Notice& refusal)
    : WidgetList("Keys to tune"), refusal_(&refusal) {
  connect(&document, &StudyDocument::remodelled, this, [this] { rows_.clear(); });
  connect(&document, &StudyDocument::changed, this,
          [this, &document] { follow(document.study()); });
  follow(document.study());
}

std::vector<TunedKey> TunedKeysForm::keys() const {
  std::vector<TunedKey> chosen;
  for (const Row& row : rows_) {
    if (row.ticked->isChecked())
      chosen.push_back({row.index, {row.low->value(), row.high->value()}});
  }
  return chosen;
}

QSize TunedKeysForm::minimumSizeHint() const {
  int widest = 0;
  for (const Row& row : rows_)
    widest = std::max(widest, row.ticked->parentWidget()->minimumSizeHint().width());
  const QMargins margins = widget()->layout()->contentsMargins();
  return {widest + margins.left() + margins.right() + verticalScrollBar()->sizeHint().width(),
          WidgetList::minimumSizeHint().height()};
}

void TunedKeysForm::follow(const Study& study) {
  const std::vector<TunedKey> usual = usual_tuned_keys(study);
  const auto is_usual = [&](std::size_t index) {
    return std::ranges::count(usual, index, &TunedKey::index) > 0;
  };
  std::vector<std::size_t> turnable;
  for (std::size_t i = 0; i < study.model->controller.size(); ++i) {
    if (is_turnable(study, {true, i})) turnable.push_back(i);
  }
  std::ranges::stable_partition(turnable, is_usual);
  if (std::ranges::equal(turnable, rows_, {}, {}, &Row::index)) return;

  rows_.clear();
  clear();
  add(make_label("Keys to tune, and their bounds", "heading"));
  for (const std::size_t index : turnable) add_row(study, index, is_usual(index));
  updateGeometry();
}

void TunedKeysForm::add_row(const Study& study, std::size_t index, bool is_ticked) {
  Parameter parameter = study.model->controller[index];
  // A gain's unit converts nothing, and is too long to stand in both fields.
  const bool is_gain = parameter.unit.dimension == Dimension::number && parameter.unit.si == 1;
  const std::string label =
      with_unit(parameter.label, is_gain ? std::exchange(parameter.unit, unit::none) : unit::none);
  const Span bounds = usual_bounds(study, index).bounds;
  const Row row{index, new QCheckBox(plain_menu_text(qt(label))),
                new ParameterField(parameter, *refusal_, 4),
                new ParameterField(parameter, *refusal_, 4)};
  rows_.push_back(row);
  row.ticked->setChecked(is_ticked);
  row.ticked->setToolTip(
      plain_tip(qt(parameter.help) + "\nIn the file: " + dotted(in_controller(parameter.key))));

  auto* widget = new QWidget;
  widget->setObjectName("tuned." + qt(parameter.key));
  auto* line = new QHBoxLayout(widget);
  line->setContentsMargins({});
  line->setSpacing(4);
  line->addWidget(row.ticked, 1);
  for (const auto& [field, end, value] :
       {std::tuple{row.low, "low", bounds.low}, {row.high, "high", bounds.high}}) {
    field->setObjectName(end);
    field->setAccessibleName(qt(parameter.label) + ", " + end);
    field->set_value(value);
    field->setFixedWidth(fontMetrics().horizontalAdvance("00000 rad/s²") + 12);
    field->setEnabled(is_ticked);
    connect(row.ticked, &QCheckBox::toggled, field, &QWidget::setEnabled);
    line->addWidget(field);
  }
  add(widget);
}

}  // namespace trundle::ui
