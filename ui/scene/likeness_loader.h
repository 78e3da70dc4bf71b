#pragma once

#include "core/study/study.h"
#include "ui/document/worker.h"
#include "ui/scene/likeness.h"

namespace trundle::ui {

/// Keeps the likeness of the study on show. It reads meshes in the background, and only when the
/// study's shapes or its folder change.
class LikenessLoader : public QObject {
  Q_OBJECT
 public:
  LikenessLoader();

  void follow(const Study& study);
  /// Null if the study has none, or it is not ready, or cannot be had.
  const Likeness* likeness() const { return likeness_.get(); }
  bool is_reading() const { return is_reading_; }
  /// Why the study's own shapes are not there, if it has any.
  const QString& note() const { return note_; }

 signals:
  void finished();

 private:
  void give_up(const QString& reason);
  void finish(const QString& note);

  Appearance appearance_;
  std::filesystem::path folder_;
  std::shared_ptr<const Likeness> likeness_;
  bool is_reading_ = false;
  QString note_;
  Worker worker_;
};

}  // namespace trundle::ui
