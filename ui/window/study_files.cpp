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
#include "ui/lessons/lesson_sliders.h"
#include "ui/support/last_folder.h"
#include "ui/support/text.h"

namespace trundle::ui {
namespace {

constexpr qsizetype most_recent = 8;
constexpr const char* study_filter = "Study (*.toml)";

void remember_study(const QString& path) {
  if (path.isEmpty()) return;
  QStringList paths = StudyFiles::recent();
  paths.removeAll(path);
  paths.prepend(path);
  QSettings().setValue("recent", paths.mid(0, most_recent));
  remember_folder_of(path);
}

QString suffix_of(const QString& filter) { return filter.section('.', -1).chopped(1); }

QString safe_stem(QString name) {
  // A dot would pass for the start of a suffix.
  static const QRegularExpression unsafe(R"([\\/:*?"<>|.])");
  return name.replace(unsafe, "_");
}

int ask(QWidget* window, const QString& text, const QString& detail,
        QMessageBox::StandardButtons buttons) {
  QMessageBox box(QMessageBox::Warning, "Trundle", {}, buttons, window);
  box.setTextFormat(Qt::PlainText);
  box.setText(text + "\n\n" + detail);
  return box.exec();
}

}  // namespace

StudyFiles::StudyFiles(Workspace& workspace, QWidget& window)
    : QObject(&window),
      workspace_(&workspace),
      document_(&workspace.document),
      window_(&window),
      watch_(workspace.document) {
  connect(&watch_, &FileWatch::changed_outside, this, &StudyFiles::follow_file);
  connect(&export_worker_, &Worker::failed, this, [this](const QString& message) {
    ask(window_, "The results were not exported.", message, QMessageBox::Ok);
  });
  remember_study(document_->path());
  connect(&workspace.qualifier, &Qualifier::report_saved, this,
          [this](const QString& folder) { emit wrote(QDir(folder).filePath("report.html")); });
}

QStringList StudyFiles::recent() { return QSettings().value("recent").toStringList(); }

void StudyFiles::open_built_in(const QString& name) {
  // Not load_study, which would prefer a file of that name.
  for (const auto shelf : {built_in_studies(), built_in_presets(), built_in_lessons()}) {
    for (const BuiltInStudy& study : shelf) {
      if (qt(study.name) != name) continue;
      replace_study([&] {
        return read_study({std::string(study.name), std::string(study.text), true});
      });
    }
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

void StudyFiles::follow_file() {
  const QString title = document_->title();
  if (document_->is_modified() &&
      ask(window_, title + " has been changed outside Trundle. Reload it?",
          "That replaces your unsaved changes; Undo brings them back.",
          QMessageBox::Yes | QMessageBox::No) != QMessageBox::Yes) {
    return;
  }
  try {
    document_->reload();
    emit noted("Reloaded " + title + ", which was changed outside Trundle");
  } catch (const InputError& error) {
    emit noted(title + " was changed outside Trundle, and is not reloaded: " + qt(error.what()));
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
  if (path == document_->path() && document_->outside_change() &&
      ask(window_, document_->title() + " has been changed outside Trundle. Overwrite it?",
          "Those changes will be lost. To keep both, cancel and use Save as.",
          QMessageBox::Yes | QMessageBox::Cancel) != QMessageBox::Yes) {
    return false;
  }
  if (!attempt("The study was not saved.", [&] { document_->save(path); })) return false;
  remember_study(document_->path());
  emit wrote(document_->path());
  return true;
}

bool StudyFiles::may_discard() {
  commit_typing();
  if (!document_->is_modified() || is_lesson_only_tried(*document_)) return true;
  const int answer = ask(window_, "Save the changes to " + document_->title() + '?',
                         "They will be lost if you do not.",
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void StudyFiles::export_trace() {
  const ShownRun* run = workspace_->playback.current();
  if (!run) return;
  const std::string csv = trace_csv(run->model(), run->trace);  // as it was when asked for
  const QString stem = safe_stem(qt(run->subject.scenario.name));
  const QString path = ask_where("Export the trace", stem + "-trace.csv", {"CSV (*.csv)"});
  if (!path.isEmpty() && attempt("The trace was not exported.",
                                 [&] { write_file(path_from(path.toStdString()), csv); })) {
    emit wrote(path);
  }
}

void StudyFiles::export_picture(const Picture& picture) {
  workspace_->playback.set_playing(false);
  const QString name = safe_stem(picture.stem + '-' + picture.title.toLower().replace(' ', '-'));
  const QString path = ask_where("Export a picture", name, {"PNG (*.png)", "SVG (*.svg)"});
  if (!path.isEmpty() &&
      attempt("The picture was not exported.", [&] { save_picture(picture, path); })) {
    emit wrote(path);
  }
}

void StudyFiles::export_results(const Export& results) {
  if (results.is_stale && !may_save_stale()) return;
  const QString suffix = results.file.section('.', -1);
  const QString filter = QString("%1 (*.%2)").arg(suffix == "csv" ? "CSV" : "Script", suffix);
  const QString path = results.is_folder ? ask_for_folder(results.file)
                                         : ask_where("Export the results", results.file, {filter});
  if (path.isEmpty()) return;
  export_worker_.start([this, results, path](const Task& task) {
    results.write(path_from(path.toStdString()));
    task.post([this, file = results.is_folder ? QDir(path).filePath(results.file) : path] {
      emit wrote(file);
    });
  });
}

void StudyFiles::save_report() {
  if (workspace_->qualifier.is_stale() && !may_save_stale()) return;
  const QString folder = ask_for_folder("report.html");
  if (!folder.isEmpty()) workspace_->qualifier.save_report(folder);
}

bool StudyFiles::may_save_stale() {
  return ask(window_, "These results are of the earlier study. Save them anyway?",
             "The study or the engine has changed since they were run, and what is saved will "
             "not show that change.",
             QMessageBox::Save | QMessageBox::Cancel) == QMessageBox::Save;
}

QString StudyFiles::ask_for_folder(const QString& main_file) {
  QString folder = QFileDialog::getExistingDirectory(
      window_, "Choose a folder for " + main_file + " and its companions", last_folder());
  if (!folder.isEmpty() &&
      (QDir(folder).exists(main_file) || QDir(folder).exists("summary.json")) &&
      ask(window_, "Replace the results in this folder?", QDir::toNativeSeparators(folder),
          QMessageBox::Yes | QMessageBox::Cancel) != QMessageBox::Yes) {
    return {};
  }
  return folder;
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

/// A number that is typed but not yet entered counts as an edit.
void StudyFiles::commit_typing() {
  if (auto* field = qobject_cast<QLineEdit*>(window_->focusWidget())) emit field->editingFinished();
}

}  // namespace trundle::ui
