#pragma once

#include <QObject>
#include <QUndoStack>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>

#include "core/study/format/study_editor.h"
#include "core/study/input_error.h"
#include "core/study/study.h"

namespace trundle::ui {

using StudyPtr = std::shared_ptr<const Study>;
using Edit = std::function<void(StudyEditor&)>;

/// Edits with the same gesture, such as those of one slider drag, make one undo step.
enum class Gesture : unsigned {};
Gesture new_gesture();

/// A trial, such as a move of a lesson's slider, is not work that its maker would want saved.
enum class Purpose { work, trial };

/// The open study, its file and its history. Studies never change, so workers can share them.
class StudyDocument : public QObject {
  Q_OBJECT
 public:
  explicit StudyDocument(Study study);

  const Study& study() const { return *study_; }
  const StudyPtr& shared() const { return study_; }
  /// The study before any edit, which is what "reset" returns to.
  const Study& as_opened() const { return *opened_; }
  /// The gesture behind the latest change.
  Gesture gesture() const { return gesture_; }
  QUndoStack& history() { return history_; }

  /// Empty until a built-in study is saved.
  const QString& path() const { return path_; }
  QString title() const;
  bool is_modified() const { return !history_.isClean(); }
  /// Whether nothing but trials sets it apart from what was opened or saved.
  bool is_only_tried() const;

  /// What the file holds, if something else has changed it since it was opened or saved.
  std::optional<QByteArray> outside_change() const;

  /// Gives the reason if the edit is refused, in which case nothing changes.
  std::optional<InputError> apply(const QString& name, const Edit& edit,
                                  Gesture gesture = new_gesture(), Purpose purpose = Purpose::work);
  void open(Study study);
  /// Takes what the file holds now, as one undo step that keeps the run on show. Throws if it
  /// cannot be read as a study.
  void reload();
  /// Throws if the file cannot be written.
  void save(const QString& path);
  /// Lets the open study run a library or a script that the user has agreed to. Throws if it is no
  /// controller.
  void trust(const std::filesystem::path& plugin);
  /// The same for code that has been loaded, with any edit that makes it the controller. Throws
  /// InputError, and changes nothing, if the study does not fit it.
  void trust(TrustedCode code, const QString& name = {}, const Edit& edit = {});

  /// Lets work that nobody asked for give way to work that somebody did.
  bool is_being_analysed() const { return !running_analyses_.empty(); }
  void note_analysis(const QObject& job, bool is_running);

 signals:
  /// Another study has taken this one's place; `changed` follows.
  void opened();
  /// What was computed for its model no longer fits: it has just been opened, or the user's code
  /// has brought other keys or columns. `changed` follows.
  void remodelled();
  void changed();
  void file_changed();

 private:
  class Change;
  void show(StudyPtr study, Gesture gesture);

  StudyPtr study_;
  StudyPtr opened_;
  StudyPtr before_gesture_;
  std::vector<TrustedCode> trusted_;  ///< which undo does not take back
  Gesture gesture_{};
  QString path_;
  std::optional<QByteArray> on_disk_;
  QUndoStack history_;
  std::set<const QObject*> running_analyses_;
};

}  // namespace trundle::ui
