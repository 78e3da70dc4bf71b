#include "ui/document/file_watch.h"

#include <QApplication>
#include <QFileInfo>

#include <utility>

namespace trundle::ui {
namespace {

constexpr int settle_ms = 150;  // an editor may save in several steps

}  // namespace

FileWatch::FileWatch(const StudyDocument& document) : document_(&document) {
  settle_.setSingleShot(true);
  settle_.setInterval(settle_ms);
  const auto look_soon = [this] {
    if (!settle_.isActive()) settle_.start();
  };
  connect(&watcher_, &QFileSystemWatcher::fileChanged, this, look_soon);
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, look_soon);
  connect(&settle_, &QTimer::timeout, this, &FileWatch::look);
  connect(&document, &StudyDocument::file_changed, this, &FileWatch::watch);
  watch();
}

/// The folder is watched too, because most editors save by replacing the file.
void FileWatch::watch() {
  const QStringList watched = watcher_.files() + watcher_.directories();
  if (!watched.isEmpty()) watcher_.removePaths(watched);
  const QString& path = document_->path();
  if (!path.isEmpty()) watcher_.addPaths({path, QFileInfo(path).absolutePath()});
}

void FileWatch::look() {
  // The study must not change under a dialog that is about it.
  if (QApplication::activeModalWidget()) {
    settle_.start();
    return;
  }
  watch();
  const auto change = document_->outside_change();
  if (std::exchange(told_of_, change) != change && change) emit changed_outside();
}

}  // namespace trundle::ui
