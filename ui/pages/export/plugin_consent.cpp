#include "ui/pages/export/plugin_consent.h"

#include <QFileDialog>
#include <QMessageBox>

#include "core/files/files.h"
#include "core/run/consent.h"
#include "core/run/firmware/loading.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"

namespace trundle::ui {
namespace {

void ask_about(StudyDocument& document, QWidget& window) {
  if (!awaits_consent(document.study())) return;
  const StudyPtr study = document.shared();
  QMessageBox box(
      QMessageBox::Warning, "Run this study's code?",
      "This study's controller is the code in\n\n" + qt(path_text(code_file(*study))) +
          "\n\nIt is a program, and can do whatever you can. Do you trust it enough to run it?",
      QMessageBox::Yes | QMessageBox::No, &window);
  box.setTextFormat(Qt::PlainText);
  box.setDefaultButton(QMessageBox::No);
  if (box.exec() != QMessageBox::Yes || document.shared() != study) return;
  attempt(&window, "The controller cannot be run.", [&] {
    if (study->controller_type() == "plugin") return document.trust(code_file(*study));
    document.trust(load_firmware(*study, code_file(*study)));
  });
}

}  // namespace

void ask_before_running_plugins(StudyDocument& document, QWidget& window) {
  const auto ask = [&document, &window] { ask_about(document, window); };
  QObject::connect(&document, &StudyDocument::opened, &window, ask, Qt::QueuedConnection);
  QMetaObject::invokeMethod(&window, ask, Qt::QueuedConnection);
}

QString choose_plugin(StudyDocument& document, QWidget& window) {
  const QString file =
      QFileDialog::getOpenFileName(&window, "Run your own controller", {},
                                   "Libraries and Python files (*.so *.py);;All files (*)");
  if (file.isEmpty()) return {};
  // Another file's parameters would be refused.
  const bool is_another = code_file(document.study()) != resolved(path_from(file.toStdString()));
  try {
    document.trust(path_from(file.toStdString()));
  } catch (const std::exception& error) {
    return qt(error.what());
  }
  const auto refusal = document.apply("Run your own controller", [&](StudyEditor& editor) {
    if (is_another) editor.remove({"plugin"});
    editor.set_text({"hardware", "plugin"}, file.toStdString());
    editor.set_text({"controller", "type"}, "plugin");
  });
  return refusal ? qt(refusal->what()) : QString();
}

}  // namespace trundle::ui
