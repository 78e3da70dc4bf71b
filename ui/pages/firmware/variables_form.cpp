#include "ui/pages/firmware/variables_form.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

#include "core/run/consent.h"
#include "ui/editors/text_row.h"
#include "ui/widgets/text.h"

namespace trundle::ui {

const Image* VariablesForm::image() const {
  const TrustedCode* code = trusted_code(study());
  return code == nullptr ? nullptr : code->learnt.find<Image>();
}

QString VariablesForm::shape() const {
  QStringList parts{image() ? qt(trusted_code(study())->digest) : ""};
  for (const std::string& name : firmware().set) parts << "set " + qt(name);
  for (const Firmware::Watch& watch : firmware().watched) parts << qt(watch.variable);
  return parts.join('\n');
}

void VariablesForm::build() {
  if (image() == nullptr || image()->variables.empty()) {
    add(make_label(image() ? "A .hex file names no variables. Load the .elf file, or the sketch."
                           : "Load a firmware to see its variables.",
                   "muted"));
  } else {
    build_chooser(*image());
  }
  if (!firmware().set.empty()) add_heading("Sliders, on the Controller tab");
  for (const std::string& name : firmware().set) {
    auto* row = new QWidget;
    auto* line = new QHBoxLayout(row);
    line->setContentsMargins({});
    line->addWidget(make_label(qt(name)), 1);
    line->addWidget(
        button("delete", "Leave it as the firmware has it", "unset:" + qt(name), [this, name] {
          apply("Remove a slider", [&](StudyEditor& editor) {
            editor.remove({"firmware", "set", name});
          });
        }));
    add(row);
  }
  if (!firmware().watched.empty()) add_heading("Charts");
  for (std::size_t i = 0; i < firmware().watched.size(); ++i) add_card([&] { build_watch(i); });
}

void VariablesForm::build_chooser(const Image& image) {
  QComboBox* list = make_combo("variable");
  list->setAccessibleName("Variable");
  list->setEditable(true);
  list->setInsertPolicy(QComboBox::NoInsert);
  list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  for (const Variable& each : image.variables) {
    if (!each.name.starts_with('_')) list->addItem(qt(each.name));
  }
  list->setCurrentIndex(-1);
  list->lineEdit()->setPlaceholderText("Type part of a variable's name");
  list->completer()->setFilterMode(Qt::MatchContains);
  list->completer()->setCompletionMode(QCompleter::PopupCompletion);
  add(list);

  auto* buttons = new QWidget;
  auto* line = new QHBoxLayout(buttons);
  line->setContentsMargins({});
  const auto offer = [&](const QString& text, const QString& id, auto action) {
    QPushButton* own = make_button(text, id);
    connect(own, &QPushButton::clicked, this, [this, list, action] {
      if (list->currentText().isEmpty()) return refuse("Choose a variable first.");
      (this->*action)(list->currentText().trimmed().toStdString());
    });
    line->addWidget(own);
  };
  offer("Make a slider", "set-variable", &VariablesForm::add_slider);
  offer("Chart it", "watch-variable", &VariablesForm::add_chart);
  line->addStretch();
  add(buttons);
}

void VariablesForm::add_slider(const std::string& name) {
  apply("Make a slider", [&](StudyEditor& editor) {
    const double value = initial_value(typed_variable(*image(), firmware(), name));
    editor.put({"firmware", "set", name}, format_exact(value));
  });
}

void VariablesForm::add_chart(const std::string& name) {
  apply("Chart a variable", [&](StudyEditor& editor) {
    editor.add_entry({"firmware", "watch"}, {"name = " + toml_string(name)});
  });
}

void VariablesForm::build_watch(std::size_t place) {
  const std::string& name = firmware().watched[place].variable;
  const KeyPath list{"firmware", "watch"};
  // One that the file gives as a bare name goes by its place, and has no keys.
  const bool has_keys = toml_value_at(study().source.text, list / name).has_value();
  const KeyPath entry = list / (has_keys ? name : std::to_string(place + 1));
  add_heading(qt(name), {button("delete", "Stop charting it", "unwatch:" + qt(name), [this, entry] {
                apply("Remove a chart", [&](StudyEditor& editor) { editor.remove(entry); });
              })});
  if (!has_keys) return;
  add(make_text_row(document(), "Beside the true", entry / "beside", "such as pitch",
                    "A signal of the trace"));
  add(make_text_row(document(), "One of it is", entry / "scale", "such as 1 deg",
                    "What one of the variable's own units stands for"));
}

}  // namespace trundle::ui
