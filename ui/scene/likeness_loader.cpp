#include "ui/scene/likeness_loader.h"

#include "core/files/files.h"
#include "core/study/input_error.h"

namespace trundle::ui {

LikenessLoader::LikenessLoader() {
  connect(&worker_, &Worker::failed, this, &LikenessLoader::give_up);
}

void LikenessLoader::follow(const Study& study) {
  const auto& appearance = study.table<Appearance>();
  const auto folder = path_from(study.source.is_built_in ? "" : study.source.name).parent_path();
  if (appearance.shapes == appearance_.shapes && folder == folder_) return;
  appearance_ = appearance;
  folder_ = folder;
  likeness_.reset();
  note_.clear();
  is_reading_ = !appearance.shapes.empty();
  if (!is_reading_) return worker_.cancel();
  note_ = "reading meshes…";
  worker_.start([this, appearance, folder](const Task& task) {
    try {
      const auto loaded = std::make_shared<const Likeness>(appearance, folder, task.stop());
      task.post([this, loaded] {
        likeness_ = loaded;
        finish({});
      });
    } catch (const InputError& error) {
      const std::string file = path_text(path_from(error.place()).filename());
      const QString reason = QString::fromStdString(file + ' ' + error.cause()).trimmed();
      task.post([this, reason] { give_up(reason); });
    }
  });
}

void LikenessLoader::give_up(const QString& reason) { finish("plain shapes: " + reason); }

void LikenessLoader::finish(const QString& note) {
  is_reading_ = false;
  note_ = note;
  emit finished();
}

}  // namespace trundle::ui
