#include "ui/window/study_files.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSettings>

#include <algorithm>
#include <exception>

#include "core/io/built_in_studies.h"
#include "core/io/files.h"
#include "core/io/result_tables.h"
#include "core/io/study_reader.h"
#include "ui/support/text.h"

namespace trundle::ui {
namespace {

constexpr qsizetype most_recent = 8;
constexpr const char* study_filter = "Study (*.toml)";

QString last_folder() { return QSettings().value("folder", QDir::currentPath()).toString(); }

void remember_folder_of(const QString& path) {
  QSettings().setValue("folder", QFileInfo(path).absolutePath());
}

void remember_study(const QString& path) {
  if (path.isEmpty()) return;
  QStringList paths = StudyFiles::recent();
  paths.removeAll(path);
  paths.prepend(path);
  QSettings().setValue("recent", paths.mid(0, most_recent));
  remember_folder_of(path);
}

QString suffix_of(const QString& filter) { return filter.section('.', -1).chopped(1); }

int ask(QWidget* window, const QString& text, const QString& detail,
        QMessageBox::StandardButtons buttons) {
  QMessageBox box(QMessageBox::Warning, "Trundle", {}, buttons, window);
  box.setTextFormat(Qt::PlainText);
  box.setText(text + "\n\n" + detail);
  return box.exec();
}

}  // namespace

StudyFiles::StudyFiles(Workspace& workspace, QWidget& window)
    : QObject(&window), workspace_(&workspace), document_(&workspace.document), window_(&window) {
  remember_study(document_->path());
  connect(&workspace.qualifier, &Qualifier::report_saved, this,
          [this](const QString& folder) { emit wrote(QDir(folder).filePath("report.html")); });
}

QStringList StudyFiles::built_ins() {
  QStringList names;
  for (const BuiltInStudy& study : built_in_studies()) names << qt(study.name);
  return names;
}

QStringList StudyFiles::recent() { return QSettings().value("recent").toStringList(); }

void StudyFiles::open_built_in(const QString& name) {
  // Not load_study, which would prefer a file of that name.
  for (const BuiltInStudy& study : built_in_studies()) {
    if (qt(study.name) != name) continue;
    replace_study([&] {
      return read_study({std::string(study.name), std::string(study.text), true});
    });
  }
}

void StudyFiles::open(const QString& path) {
  replace_study([&] { return load_study(path.toStdString()); });
}

void StudyFiles::choose_and_open() {
  const QString path = QFileDialog::getOpenFileName(window_, "Open a study", last_folder(),
                                                    QString(study_filter) + ";;All files (*)");
  if (!path.isEmpty()) open(path);
}

void StudyFiles::replace_study(const std::function<Study()>& read) {
  if (may_discard() && attempt("The study was not opened.", [&] { document_->open(read()); })) {
    remember_study(document_->path());
  }
}

bool StudyFiles::save() {
  commit_typing();
  return document_->path().isEmpty() ? save_as() : save_to(document_->path());
}

bool StudyFiles::save_as() {
  commit_typing();
  const QString name =
      document_->path().isEmpty() ? "my-" + document_->title() + ".toml" : document_->path();
  const QString path = ask_where("Save the study", name, {study_filter});
  return !path.isEmpty() && save_to(path);
}

bool StudyFiles::save_to(const QString& path) {
  if (!attempt("The study was not saved.", [&] { document_->save(path); })) return false;
  remember_study(document_->path());
  emit wrote(document_->path());
  return true;
}

bool StudyFiles::may_discard() {
  commit_typing();
  if (!document_->is_modified()) return true;
  const int answer = ask(window_, "Save the changes to " + document_->title() + '?',
                         "They will be lost if you do not.",
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void StudyFiles::export_trace() {
  const ShownRun* run = workspace_->playback.current();
  if (!run) return;
  const std::string csv = trace_csv(run->model(), run->trace);  // as it was when asked for
  const QString path = ask_where("Export the trace", run_stem() + "-trace.csv", {"CSV (*.csv)"});
  if (!path.isEmpty() && attempt("The trace was not exported.",
                                 [&] { write_file(path_from(path.toStdString()), csv); })) {
    emit wrote(path);
  }
}

void StudyFiles::export_picture(const Picture& picture) {
  workspace_->playback.set_playing(false);
  const QString name = run_stem() + '-' + picture.title.toLower().replace(' ', '-');
  const QString path = ask_where("Export a picture", name, {"PNG (*.png)", "SVG (*.svg)"});
  if (!path.isEmpty() &&
      attempt("The picture was not exported.", [&] { save_picture(picture, path); })) {
    emit wrote(path);
  }
}

void StudyFiles::save_report() {
  const QString folder =
      QFileDialog::getExistingDirectory(window_, "Choose a folder for the report", last_folder());
  if (folder.isEmpty()) return;
  if (QDir(folder).exists("report.html") &&
      ask(window_, "Replace the report in this folder?", QDir::toNativeSeparators(folder),
          QMessageBox::Yes | QMessageBox::Cancel) != QMessageBox::Yes) {
    return;
  }
  workspace_->qualifier.save_report(folder);
}

bool StudyFiles::attempt(const QString& failure, const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    ask(window_, failure, qt(error.what()), QMessageBox::Ok);
    return false;
  }
}

QString StudyFiles::ask_where(const QString& title, const QString& name,
                              const QStringList& filters) {
  QFileDialog dialog(window_, title, last_folder());
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setNameFilters(filters);
  dialog.setDefaultSuffix(suffix_of(filters.first()));
  dialog.selectFile(name);
  connect(&dialog, &QFileDialog::filterSelected, &dialog,
          [&dialog](const QString& filter) { dialog.setDefaultSuffix(suffix_of(filter)); });
  if (dialog.exec() != QDialog::Accepted) return {};
  QString path = dialog.selectedFiles().value(0);
  remember_folder_of(path);
  return path;
}

QString StudyFiles::run_stem() const {
  // A dot would pass for the start of a suffix.
  static const QRegularExpression unsafe(R"([\\/:*?"<>|.])");
  return qt(workspace_->selection.subject().scenario.name).replace(unsafe, "_");
}

/// A number that is typed but not yet entered counts as an edit.
void StudyFiles::commit_typing() {
  if (auto* field = qobject_cast<QLineEdit*>(window_->focusWidget())) emit field->editingFinished();
}

}  // namespace trundle::ui
