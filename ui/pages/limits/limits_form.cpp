#include "ui/pages/limits/limits_form.h"

#include <QGridLayout>

#include "core/analysis/limits/limits_analysis.h"
#include "ui/editors/parameter_row.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/theme.h"

namespace trundle::ui {

LimitsForm::LimitsForm(StudyDocument& document)
    : WidgetList("Margin and limits"), document_(&document) {
  auto* margin = new ParameterRow(
      document, {limit::margin, KeyPath{"limits"} / limit::margin.key,
                 [](const Study& study) { return study.table<LimitsRequest>().margin; }});
  auto* style = new ParameterRow(
      document, {limit::style, KeyPath{"limits"} / limit::style.key, [](const Study& study) {
                   return static_cast<double>(study.table<LimitsRequest>().style);
                 }});
  for (ParameterRow* row : {style, margin}) {
    row->refresh();
    add(row);
    connect(&document, &StudyDocument::changed, row, &ParameterRow::refresh);
  }
  add(refusal_);
  for (std::size_t i = 0; i < limit::count; ++i) add(make_row(i));
  for (QLabel* note : {scope_, robots_}) {
    note->setFont(small_font());
    add(note);
  }
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  connect(&document, &StudyDocument::changed, this, &LimitsForm::refresh);
  refresh();
}

QWidget* LimitsForm::make_row(std::size_t index) {
  const Parameter& parameter = limit::parameters.at(index);
  Row& row = rows_.at(index);
  row = {new NumberField(parameter.unit, 3, "none"),
         new QCheckBox("Hold"),
         make_label({}, "muted"),
         {}};
  row.field->setAccessibleName(qt(parameter.label));
  row.field->setFixedWidth(fontMetrics().horizontalAdvance("00.0000 rad/s²") + 8);
  row.field->setToolTip("Type a value to hold this limit there; the others make room for it");
  row.hold->setObjectName("hold");
  row.hold->setAccessibleName("Hold " + qt(parameter.label).toLower());
  row.binding->setObjectName("binding");
  row.binding->setFont(small_font());

  auto* widget = new QWidget;
  widget->setObjectName("limit." + qt(parameter.key));
  auto* grid = new QGridLayout(widget);
  grid->setContentsMargins({});
  grid->setVerticalSpacing(0);
  grid->setColumnStretch(0, 1);
  grid->addWidget(make_label(qt(parameter.label), "heading"), 0, 0);
  grid->addWidget(row.hold, 0, 1);
  grid->addWidget(row.field, 0, 2);
  grid->addWidget(row.binding, 1, 0, 1, 3);
  connect(row.field, &NumberField::entered, this,
          [this, index](double value) { hold(index, value); });
  connect(row.field, &NumberField::refused, refusal_, &Notice::say);
  connect(row.hold, &QCheckBox::clicked, this,
          [this, index](bool on) { hold(index, on ? rows_.at(index).found : std::nullopt); });
  return widget;
}

void LimitsForm::show_limits(const Limits& limits) {
  const Fleet& fleet = *limits.fleet;
  const LimitValues& values = limits.recommendation.values;
  for (std::size_t i = 0; i < limit::count; ++i) {
    const auto& binding = limits.recommendation.bindings.at(i);
    const QString name = qt(fleet.configuration(binding.robot).name);
    rows_.at(i).binding->setToolTip(plain_tip(qt(fleet.describe(binding.robot))));
    rows_.at(i).found = values.at(i);
    rows_.at(i).binding->setText("Bound by " + qt(binding.name()) +
                                 (binding.ceiling.empty() ? ", for " + name : ""));
  }
  robots_->setText(as_lines(limits.binding_robots()).replace('\n', "\n\n"));
  scope_->setText(qt(describe_scope(limits)));
  refresh();
}

void LimitsForm::forget_limits() {
  for (Row& row : rows_) {
    row.found.reset();
    row.binding->clear();
  }
  scope_->clear();
  robots_->clear();
  refusal_->say({});
  refresh();
}

void LimitsForm::hold(std::size_t index, std::optional<double> value) {
  const Parameter& parameter = limit::parameters.at(index);
  const KeyPath path = KeyPath{"limits"} / parameter.key;
  const Edit edit = [&](StudyEditor& editor) {
    if (!value) return editor.remove(path);
    editor.set(path, parameter, *value);
  };
  const auto error =
      document_->apply((value ? "Hold " : "Release ") + qt(parameter.label).toLower(), edit);
  refusal_->say(error ? qt(parameter.label) + ": " + qt(error->cause()) : "");
  if (!error) refresh();
}

void LimitsForm::refresh() {
  const auto& request = document_->study().table<LimitsRequest>();
  for (std::size_t i = 0; i < limit::count; ++i) {
    const Row& row = rows_.at(i);
    const auto& held = request.held.at(i);
    row.hold->setChecked(held.has_value());
    if (row.field->isModified()) continue;  // a result must not wipe out what is being typed
    row.field->show_value(held ? held : row.found);
  }
}

}  // namespace trundle::ui
