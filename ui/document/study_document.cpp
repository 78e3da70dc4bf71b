#include "ui/document/study_document.h"

#include <QFileInfo>

#include <algorithm>
#include <utility>

#include "core/files/encoding.h"
#include "core/files/files.h"
#include "core/run/consent.h"
#include "core/run/firmware/image.h"
#include "core/run/plugin/plugin.h"
#include "core/study/firmware/metrics.h"
#include "core/study/format/study_reader.h"
#include "ui/widgets/text.h"

namespace trundle::ui {
namespace {

constexpr int most_undo_steps = 1000;  // each holds a whole study

std::optional<QByteArray> bytes_of(const QString& path) {
  constexpr qint64 more_than_any_study = 64'000'000;
  QFile file(path);
  if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly)) return std::nullopt;
  return file.read(std::min(file.size(), more_than_any_study));
}

bool is_same_code(const std::vector<TrustedCode>& one, const std::vector<TrustedCode>& other) {
  return std::ranges::equal(one, other, [](const TrustedCode& a, const TrustedCode& b) {
    return a.file == b.file && a.digest == b.digest &&
           a.learnt.find<Image>() == b.learnt.find<Image>();
  });
}

bool is_same_shape(const Model& one, const Model& other) {
  return one.channels == other.channels && one.controller.keys() == other.controller.keys() &&
         one.has<FirmwareMetrics>() == other.has<FirmwareMetrics>();
}

/// An earlier step of the history, with the code as it was last loaded. If the two do not fit, it
/// has none, and so cannot pass for a run of the new code.
StudyPtr trusting(const Study& study, std::vector<TrustedCode> trusted) {
  StudySource source = study.source;
  source.trusted = std::move(trusted);
  try {
    return std::make_shared<const Study>(read_study(source));
  } catch (const InputError&) {
    source.trusted.clear();
    return std::make_shared<const Study>(read_study(source));
  }
}

}  // namespace

Gesture new_gesture() {
  static unsigned count = 0;
  return Gesture{++count};
}

class StudyDocument::Change : public QUndoCommand {
 public:
  Change(StudyDocument& document, const QString& name, StudyPtr after, Gesture gesture,
         Purpose purpose = Purpose::work)
      : QUndoCommand(name),
        document_(&document),
        before_(document.study_),
        after_(std::move(after)),
        gesture_(gesture),
        purpose_(purpose) {}

  bool is_trial() const { return purpose_ == Purpose::trial; }
  const Study& after() const { return *after_; }

  int id() const override { return 1; }
  void undo() override { document_->show(before_, new_gesture()); }
  void redo() override { document_->show(after_, gesture_); }

  bool mergeWith(const QUndoCommand* other) override {
    const auto* later = static_cast<const Change*>(other);
    if (later->gesture_ != gesture_) return false;
    after_ = later->after_;
    setObsolete(after_->source.text == before_->source.text);
    return true;
  }

 private:
  StudyDocument* document_;
  StudyPtr before_;
  StudyPtr after_;
  Gesture gesture_;
  Purpose purpose_;
};

StudyDocument::StudyDocument(Study study) {
  history_.setUndoLimit(most_undo_steps);
  connect(&history_, &QUndoStack::cleanChanged, this, &StudyDocument::file_changed);
  open(std::move(study));
}

QString StudyDocument::title() const {
  return path_.isEmpty() ? qt(study_->source.name) : QFileInfo(path_).fileName();
}

bool StudyDocument::is_only_tried() const {
  const int clean = history_.cleanIndex();
  int steps = history_.index();
  if (clean < 0 || steps < clean) return false;
  for (; steps > clean; --steps) {
    const auto& last = *static_cast<const Change*>(history_.command(steps - 1));
    // Work that has been reset is no longer there to save.
    if (!last.is_trial()) return clean == 0 && last.after().source.text == opened_->source.text;
  }
  return true;
}

std::optional<InputError> StudyDocument::apply(const QString& name, const Edit& edit,
                                               Gesture gesture, Purpose purpose) {
  // Each move of a drag starts from where the drag began, so that rounding does not build up.
  if (gesture != gesture_) before_gesture_ = study_;
  try {
    StudyEditor editor(*before_gesture_);
    edit(editor);
    auto edited = std::make_shared<const Study>(editor.result());
    if (edited->source.text != study_->source.text) {
      history_.push(new Change(*this, name, std::move(edited), gesture, purpose));
    }
    return std::nullopt;
  } catch (const InputError& error) {
    return error;
  }
}

void StudyDocument::open(Study study) {
  path_ = study.source.is_built_in ? "" : QFileInfo(qt(study.source.name)).absoluteFilePath();
  on_disk_ = bytes_of(path_);
  study_ = opened_ = std::make_shared<const Study>(std::move(study));
  trusted_ = study_->source.trusted;
  gesture_ = new_gesture();
  history_.clear();
  const bool is_in_its_file =
      on_disk_ && decode_text(on_disk_->toStdString()) == study_->source.text;
  if (!path_.isEmpty() && !is_in_its_file) history_.resetClean();
  emit remodelled();
  emit opened();
  emit changed();
  emit file_changed();
}

std::optional<QByteArray> StudyDocument::outside_change() const {
  auto bytes = bytes_of(path_);
  return bytes == on_disk_ ? std::nullopt : bytes;
}

void StudyDocument::reload() {
  auto bytes = bytes_of(path_);  // first, so that a later write still counts as a change
  Study study = load_study(path_.toStdString());
  study.source.trusted = trusted_;
  if (!trusted_.empty()) study = read_study(study.source);
  if (study.model->name != study_->model->name) {
    open(std::move(study));
    return;
  }
  on_disk_ = std::move(bytes);
  opened_ = std::make_shared<const Study>(std::move(study));
  history_.push(new Change(*this, "Reload", opened_, new_gesture()));
  history_.setClean();
}

void StudyDocument::save(const QString& path) {
  write_file(path_from(path.toStdString()), study_->source.text);
  path_ = QFileInfo(path).absoluteFilePath();
  on_disk_ = bytes_of(path_);
  show(study_, gesture_);
  history_.setClean();
  emit file_changed();
}

void StudyDocument::trust(const std::filesystem::path& plugin) {
  StudySource source = study_->source;
  trust_plugin(source, plugin);
  trust(std::move(source.trusted.back()));
}

void StudyDocument::trust(TrustedCode code, const QString& name, const Edit& edit) {
  Study trusting = *study_;
  trundle::trust(trusting.source, std::move(code));
  StudyEditor editor(trusting);
  if (edit) edit(editor);
  auto edited = std::make_shared<const Study>(editor.result());
  trusted_ = edited->source.trusted;
  if (edited->source.text == study_->source.text) return show(std::move(edited), new_gesture());
  history_.push(new Change(*this, name, std::move(edited), new_gesture()));
}

void StudyDocument::note_analysis(const QObject& job, bool is_running) {
  running_analyses_.erase(&job);
  if (is_running) running_analyses_.insert(&job);
}

void StudyDocument::show(StudyPtr study, Gesture gesture) {
  // Reports name the study's file, which may have changed since this step of the history.
  if (!path_.isEmpty() && qt(study->source.name) != path_) {
    auto renamed = std::make_shared<Study>(*study);
    renamed->source.name = path_.toStdString();
    renamed->source.is_built_in = false;
    study = std::move(renamed);
  }
  if (!is_same_code(study->source.trusted, trusted_)) study = trusting(*study, trusted_);
  const bool is_remodelled = !is_same_shape(*study->model, *study_->model);
  const bool differs = study->source.text != study_->source.text ||
                       !is_same_code(study->source.trusted, study_->source.trusted);
  study_ = std::move(study);
  gesture_ = gesture;
  if (is_remodelled) emit remodelled();
  if (differs || is_remodelled) emit changed();
}

}  // namespace trundle::ui
