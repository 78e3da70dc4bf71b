// The part of ScenarioForm that lists walls and keep-out zones.

#include <QLineEdit>
#include <QToolButton>

#include "core/study/format/barrier_format.h"
#include "core/study/format/route_format.h"
#include "ui/editors/scenario_form.h"
#include "ui/widgets/text.h"

namespace trundle::ui {

void ScenarioForm::build_barriers() {
  const auto adder = [this](Barrier::Kind kind, const QString& noun, const std::string& points) {
    return button("add", "Add a " + noun, "add-" + qt(barrier_key(kind)),
                  [this, kind, noun, points] {
                    apply("Add a " + noun, [&](StudyEditor& editor) {
                      editor.add_entry(path() / barrier_key(kind), {"points = " + points});
                    });
                  });
  };
  const auto list = [this](Barrier::Kind kind) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < scenario().barriers.size(); ++i) {
      if (scenario().barriers[i].kind != kind || ++count > most_listed) continue;
      add_card([&] { build_barrier(i, path() / barrier_key(kind) / std::to_string(count)); });
    }
    if (count > most_listed)
      add(make_label(
          QString("The first %1 of %2. The plan has them all.").arg(most_listed).arg(count),
          "muted"));
  };
  add_heading("Walls", {adder(Barrier::Kind::wall, "wall", "[[0, -1], [3, -1]]")});
  list(Barrier::Kind::wall);
  add_heading("Keep-out zones", {adder(Barrier::Kind::keep_out, "keep-out zone",
                                       "[[0, 1], [1, 1], [1, 2], [0, 2]]")});
  list(Barrier::Kind::keep_out);
}

void ScenarioForm::build_barrier(std::size_t index, const KeyPath& entry) {
  const bool is_zone = scenario().barriers[index].is_zone();
  const QString noun = is_zone ? "zone" : "wall";
  const QString title = capitalised(noun) + ' ' + qt(entry.back());
  add_heading(title, {remove_button(noun, entry)});

  auto* points = new QLineEdit;
  points->setObjectName(dotted(entry / "points"));
  points->setAccessibleName(title + ", points");
  points->setToolTip(
      "Each point is [x, y], in metres. Draw, on the plan, moves them with the mouse.");
  points->setMaxLength(1 << 20);
  connect(points, &QLineEdit::editingFinished, this, [this, points, entry] {
    if (!points->isModified()) return;
    points->setModified(false);
    const std::string typed = points->text().toStdString();
    if (!is_toml_value(typed)) return refuse("Write the points as [[0, 1], [3, 1]].");
    apply("Move points", [&](StudyEditor& editor) { editor.put(entry / "points", typed); });
  });
  on_refresh([this, points, index] {
    points->setText(qt(points_text(scenario().barriers.at(index).points)).simplified());
    points->setCursorPosition(0);
  });
  add(points);
  if (is_zone) return;
  add_row({wall_thickness, entry / "thickness",
           [name = scenario().name, index](const Study& from) -> std::optional<double> {
             const Scenario* found = from.find_scenario(name);
             if (found == nullptr || index >= found->barriers.size()) return std::nullopt;
             return found->barriers[index].thickness;
           }});
}

}  // namespace trundle::ui
