#pragma once

#include <QObject>
#include <QStringList>

#include <functional>

#include "ui/document/file_watch.h"
#include "ui/document/workspace.h"
#include "ui/pages/page.h"

namespace trundle::ui {

/// Opening, saving and exporting, with their dialogs.
class StudyFiles : public QObject {
  Q_OBJECT
 public:
  StudyFiles(Workspace& workspace, QWidget& window);

  static QStringList recent();

  void open_built_in(const QString& name);
  void open(const QString& path);
  void choose_and_open();
  /// Offers to save any changes first.
  void replace_study(const std::function<Study()>& read);
  /// These three give false if the user cancels or the file cannot be written.
  bool save();
  bool save_as();
  /// Offers to save any changes.
  bool may_discard();

  void export_trace();
  void export_picture(const Picture& picture);
  void export_results(const Export& results);
  void save_report();

 signals:
  void wrote(const QString& path);
  /// News that needs no answer.
  void noted(const QString& message);

 private:
  void follow_file();
  bool save_to(const QString& path);
  /// Runs `action`, and shows a dialog if it throws.
  bool attempt(const QString& failure, const std::function<void()>& action);
  /// Empty if cancelled. Each filter names one suffix, as in "Study (*.toml)".
  QString ask_where(const QString& title, const QString& name, const QStringList& filters);
  /// Empty if cancelled. Asks before `main_file` is replaced.
  QString ask_for_folder(const QString& main_file);
  bool may_save_stale();
  void commit_typing();

  Workspace* workspace_;
  StudyDocument* document_;
  QWidget* window_;
  FileWatch watch_;
  Worker export_worker_;
};

}  // namespace trundle::ui
