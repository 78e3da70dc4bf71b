#pragma once

#include <QObject>
#include <QStringList>

#include <functional>

#include "ui/document/workspace.h"
#include "ui/support/picture.h"

namespace trundle::ui {

/// Opening, saving and exporting, with their dialogs.
class StudyFiles : public QObject {
  Q_OBJECT
 public:
  StudyFiles(Workspace& workspace, QWidget& window);

  static QStringList built_ins();
  static QStringList recent();

  void open_built_in(const QString& name);
  void open(const QString& path);
  void choose_and_open();
  /// These three give false if the user cancels or the file cannot be written.
  bool save();
  bool save_as();
  /// Offers to save any changes.
  bool may_discard();

  void export_trace();
  void export_picture(const Picture& picture);
  void save_report();

 signals:
  void wrote(const QString& path);

 private:
  void replace_study(const std::function<Study()>& read);
  bool save_to(const QString& path);
  /// Runs `action`, and shows a dialog if it throws.
  bool attempt(const QString& failure, const std::function<void()>& action);
  /// Empty if cancelled. Each filter names one suffix, as in "Study (*.toml)".
  QString ask_where(const QString& title, const QString& name, const QStringList& filters);
  QString run_stem() const;
  void commit_typing();

  Workspace* workspace_;
  StudyDocument* document_;
  QWidget* window_;
};

}  // namespace trundle::ui
