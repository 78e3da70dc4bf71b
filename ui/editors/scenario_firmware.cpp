#include <fmt/format.h>

#include "core/study/firmware/wiring.h"
#include "ui/editors/scenario_form.h"
#include "ui/editors/text_row.h"
#include "ui/widgets/text.h"

// The part of ScenarioForm that edits what a firmware is sent.
namespace trundle::ui {

void ScenarioForm::build_firmware_inputs() {
  const bool is_heard = study().controller_type() == "firmware";
  const auto& buttons = study().table<Wiring>().buttons;
  const auto build_entries = [this](const QString& heading, const QString& noun, const char* key,
                                    std::size_t count, const std::string& fresh, const auto& fill) {
    const KeyPath where = path() / key;
    const std::vector<std::string> items{fmt::format("at = {:g}", scenario().options.duration / 5),
                                         fresh};
    add_heading(heading, {button("add", "Add a " + noun, "add-" + noun, [this, noun, where, items] {
                  apply("Add a " + noun,
                        [&](StudyEditor& editor) { editor.add_entry(where, items); });
                })});
    for (std::size_t i = 0; i < std::min(count, most_listed); ++i) {
      const KeyPath entry = where / std::to_string(i + 1);
      add_card([&] {
        add_heading(capitalised(noun) + ' ' + qt(entry.back()), {remove_button(noun, entry)});
        add(make_text_row(document(), "At (s)", entry / "at", "0"));
        fill(entry);
      });
    }
  };
  if (is_heard || !scenario().serial.empty()) {
    build_entries("Serial input", "message", "serial", scenario().serial.size(), R"(send = "\n")",
                  [this](const KeyPath& entry) {
                    add(make_text_row(document(), "Send", entry / "send", {},
                                      R"(\n is a new line, and \r a carriage return)"));
                  });
  }
  if (buttons.empty() || (!is_heard && scenario().presses.empty())) return;
  build_entries("Button presses", "press", "presses", scenario().presses.size(),
                "button = " + toml_string(buttons.front().name), [this](const KeyPath& entry) {
                  add(make_text_row(document(), "Lasts (s)", entry / "duration", "0.2"));
                  add(make_text_row(document(), "Button", entry / "button", {}));
                });
}

}  // namespace trundle::ui
