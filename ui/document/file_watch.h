#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include "ui/document/study_document.h"

namespace trundle::ui {

/// Tells when something else has changed the open study's file, once for each new content.
class FileWatch : public QObject {
  Q_OBJECT
 public:
  explicit FileWatch(const StudyDocument& document);

 signals:
  void changed_outside();

 private:
  void watch();
  void look();

  const StudyDocument* document_;
  QFileSystemWatcher watcher_;
  QTimer settle_;
  std::optional<QByteArray> told_of_;
};

}  // namespace trundle::ui
