#include "ui/editors/text_row.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>

#include "ui/editors/parameter_row.h"
#include "ui/widgets/text.h"
#include "ui/widgets/widgets.h"

namespace trundle::ui {
namespace {

bool takes_only_text(const KeyPath& path) {
  return path.back() == "send" || path.back() == "command" || path.back() == "button";
}

QString spelling_at(const Study& study, const KeyPath& path) {
  const std::string value = toml_value_at(study.source.text, path).value_or("");
  const bool is_quoted = value.size() >= 2 && value.starts_with('"');
  return qt(is_quoted ? value.substr(1, value.size() - 2) : value).replace('\n', ' ');
}

void write_spelling(StudyEditor& editor, const KeyPath& path, const std::string& typed) {
  if (typed.empty()) return editor.remove(path);
  // In quotes, "\n" is a new line.
  for (const std::string& value : {takes_only_text(path) ? "" : typed, '"' + typed + '"'}) {
    if (!value.empty() && is_toml_value(value)) return editor.put(path, value);
  }
  editor.set_text(path, typed);
}

}  // namespace

QWidget* make_labelled_row(const QString& label, QWidget* control) {
  auto* row = new QWidget;
  auto* line = new QHBoxLayout(row);
  line->setContentsMargins(0, 0, 6, 0);
  control->setAccessibleName(label);
  control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  QLabel* name = make_label(label);
  name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  line->addWidget(name, 2);
  line->addWidget(control, 3);
  return row;
}

QWidget* make_text_row(StudyDocument& document, const QString& label, const KeyPath& path,
                       const QString& example, const QString& tip) {
  auto* field = new QLineEdit;
  auto* problem = new Notice("error", "text-error");
  field->setObjectName(dotted(path));
  field->setPlaceholderText(example);
  field->setToolTip(plain_tip((tip.isEmpty() ? "" : tip + '\n') + "In the file: " + dotted(path)));
  const auto show = [field, &document, path] {
    if (field->isModified()) return;
    field->setText(spelling_at(document.study(), path));
    field->setCursorPosition(0);
  };
  show();
  QObject::connect(&document, &StudyDocument::changed, field, show);
  QObject::connect(field, &QLineEdit::editingFinished, field, [=, &document] {
    if (!field->isModified()) return;
    const auto error = document.apply("Change " + label.toLower(), [&](StudyEditor& editor) {
      write_spelling(editor, path, field->text().toStdString());
    });
    problem->say(error ? refusal_text(*error, path) : "");
    field->setModified(error.has_value());
  });
  return make_column({make_labelled_row(label, field), problem});
}

}  // namespace trundle::ui
