#include "ui/pages/page.h"

#include <utility>

#include "ui/plots/plot_view.h"

namespace trundle::ui {

std::vector<Picture> Page::plot_pictures(const QString& caption, const QString& stem) const {
  std::vector<Picture> all;
  for (const PlotView* view : findChildren<PlotView*>()) {
    if (view->plot().is_empty()) continue;
    all.push_back(view->picture(caption));
    all.back().stem = stem;
  }
  return all;
}

std::function<void(const std::filesystem::path&)> folder_writer(
    const QString& command, std::shared_ptr<const Study> study, const Engine& engine,
    std::function<void(ResultFolder&)> save) {
  return [command = command.toStdString(), study = std::move(study), &engine,
          save = std::move(save)](const std::filesystem::path& path) {
    ResultFolder folder(path, *study, command, engine);
    save(folder);
  };
}

}  // namespace trundle::ui
