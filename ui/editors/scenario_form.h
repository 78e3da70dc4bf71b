#pragma once

#include "ui/document/route_edits.h"
#include "ui/editors/form.h"

namespace trundle::ui {

/// Edits the scenario that is on show.
class ScenarioForm : public Form {
 public:
  ScenarioForm(StudyDocument& document, Selection& selection);

 private:
  static constexpr std::size_t most_listed = 20;

  /// Gives nothing if the scenario has no such part.
  using Part = std::function<std::optional<Values>(const Scenario&)>;

  QString shape() const override;
  void build() override;
  void build_title();
  void build_record(const Schema& schema, const KeyPath& where, const Part& part,
                    const std::vector<std::string_view>& idle_keys = {});
  void load_commands();
  template <class Record>
  void build_list(const QString& heading, const QString& noun, const char* key,
                  std::vector<Record> Scenario::*list, const Record& fresh);
  void build_route();
  void build_waypoints();
  void build_waypoint(std::size_t index);
  QWidget* make_coordinate_field(std::size_t index, double Waypoint::*axis);
  void add_waypoint();
  void load_waypoints();
  void set_waypoints(const QString& name, const std::vector<Waypoint>& waypoints);
  void build_barriers();
  void build_barrier(std::size_t index, const KeyPath& entry);
  void build_events();
  void build_firmware_inputs();
  void build_gates();
  QToolButton* remove_button(const QString& noun, const KeyPath& entry);
  void add_scenario(Scenario added, const std::string& stem);

  const Scenario& scenario() const { return edited_scenario(study(), *selection_); }
  KeyPath path() const { return StudyEditor::path_of(scenario()); }

  Selection* selection_;
};

}  // namespace trundle::ui
