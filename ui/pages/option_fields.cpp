#include "ui/pages/option_fields.h"

#include <QBoxLayout>

#include "core/study/dynamics.h"
#include "core/study/input_error.h"
#include "ui/widgets/text.h"

namespace trundle::ui {

namespace {

constexpr int value_role = Qt::UserRole + 1;

}  // namespace

ParameterField::ParameterField(const Parameter& parameter, Notice& refusal, int digits)
    : NumberField(parameter.unit, digits) {
  setAccessibleName(qt(parameter.label));
  setObjectName("option." + qt(parameter.key));
  setToolTip(plain_tip(qt(parameter.help)));
  set_value(parameter.nominal);
  const auto refuse = [&refusal, label = qt(parameter.label)](const QString& why) {
    refusal.say(label + ": " + why);
  };
  connect(this, &NumberField::refused, this, refuse);
  connect(this, &NumberField::entered, this, [this, parameter, refuse, &refusal](double typed) {
    try {
      parameter.check(typed);
    } catch (const InputError& error) {
      refuse(qt(error.cause()));
      return;
    }
    refusal.say({});
    set_value(typed);
    emit value_changed();
  });
}

void ParameterField::set_value(double value) {
  held_ = value;
  show_value(value);
}

OptionControl::OptionControl(const Option& option, const QString& command, StudyDocument& document,
                             Notice& refusal)
    : option_(option) {
  if (option.number) {
    widget_ = new ParameterField(*option.number, refusal);
    if (option.usual == nullptr) return;
    const auto take_usual = [own = field(), usual = option.usual, &document] {
      own->set_value(static_cast<double>(usual(document.study())));
    };
    QObject::connect(&document, &StudyDocument::remodelled, widget_, take_usual);
    take_usual();
    return;
  }
  widget_ = make_study_list(
      command + qt(option.name.substr(1)), document,
      [choices = option.choices](const Study& study) {
        std::vector<ListItem> items;
        for (const Choice& choice : choices(study))
          items.push_back({qt(choice.label), static_cast<int>(items.size()), qt(choice.value)});
        return items;
      });
}

void OptionControl::add_to(Arguments& arguments) const {
  if (!widget_->isEnabledTo(widget_->parentWidget())) return;
  const std::string value = field() ? format_exact(field()->value())
                                    : list()->currentData(value_role).toString().toStdString();
  if (!value.empty()) arguments.set(option_, {value});
}

void offer(QComboBox& list, const std::vector<ListItem>& options) {
  const QSignalBlocker quiet(list);
  const QString chosen = list.currentText();
  list.clear();
  for (const ListItem& option : options) {
    list.addItem(option.text, option.index);
    list.setItemData(list.count() - 1, option.value, value_role);
  }
  list.setCurrentIndex(std::max(0, list.findText(chosen)));
}

QComboBox* make_study_list(const QString& id, StudyDocument& document,
                           const std::function<std::vector<ListItem>(const Study&)>& options_of) {
  QComboBox* list = make_combo(id);
  // A long name must not widen the window.
  list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  list->setMinimumContentsLength(16);
  const auto refill = [list, &document, options_of] { offer(*list, options_of(document.study())); };
  QObject::connect(&document, &StudyDocument::opened, list, &QComboBox::clear);
  QObject::connect(&document, &StudyDocument::changed, list, refill);
  refill();
  return list;
}

std::optional<std::size_t> chosen_index(const QComboBox& list) {
  const int index = list.currentData().toInt();
  if (index < 0) return std::nullopt;
  return static_cast<std::size_t>(index);
}

std::vector<ListItem> state_options(const Study& study) {
  std::vector<ListItem> options;
  options.reserve(study.model->dynamics->states.size());
  for (const Signal& state : study.model->dynamics->states)
    options.push_back({qt(state.name), static_cast<int>(options.size())});
  return options;
}

QWidget* under_options(const QList<std::pair<QString, QWidget*>>& options, QLabel* summary,
                       QWidget* body) {
  auto* row = new QHBoxLayout;
  row->setContentsMargins(12, 8, 10, 2);
  row->setSpacing(5);
  for (const auto& [label, field] : options) {
    field->setAccessibleName(label);
    row->addWidget(new QLabel(label));
    row->addWidget(field);
    row->addSpacing(10);
  }
  row->addWidget(summary, 1);
  return make_column({row, {body, 1}});
}

std::vector<Knob> turnable_knobs(const Study& study) {
  std::vector<Knob> knobs;
  for (const bool is_controller : {false, true}) {
    for (std::size_t i = 0; i < (is_controller ? study.controller : study.robot).size(); ++i) {
      if (is_turnable(study, {is_controller, i})) knobs.push_back({is_controller, i});
    }
  }
  return knobs;
}

QString knob_label(const Model& model, const Knob& knob) {
  return (knob.is_controller ? "Controller: " : "") + qt(knob.parameter(model).label);
}

QString gate_label(const Model& model, std::string_view name) {
  const auto gate = model.find_gate(name);
  return qt(gate ? model.gates[*gate].limit.label : name);
}

}  // namespace trundle::ui
