#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/study/correlation.h"
#include "core/study/model.h"
#include "core/study/range.h"
#include "core/study/scenario.h"

namespace trundle {

/// One robot as built.
struct Configuration {
  std::string name;
  Values robot;
  /// If set, it gets the sensor noise of the configuration so named, for a fair comparison.
  std::string noise_of{};
};

/// A configuration as a study stores it, so that it follows the nominal robot and the ranges.
struct StoredConfiguration {
  std::string name;
  bool is_draw = false;            ///< ranges with no stored fraction get one from the seed
  std::vector<Setting> fractions;  ///< of each range
  std::vector<Setting> values;     ///< a corner's own values
};

/// Code that the user has agreed to run.
struct TrustedCode {
  std::string file;
  std::string digest;  ///< of its bytes, which a study's text does not follow
  ByType learnt{};     ///< what it said of itself when it was loaded
};

struct StudySource {
  std::string name;  ///< the built-in's name, or the path as the user gave it
  std::string text;  ///< TOML, with every edit applied
  bool is_built_in = false;
  /// No file can grant this, so it is never saved.
  std::vector<TrustedCode> trusted{};
};

/// A checked study. To change one, edit its text with StudyEditor.
struct Study {
  StudySource source;
  /// Its own copy if it has metrics of its own, so tell kinds of robot apart by the model's name.
  const Model* model = nullptr;
  std::string description;
  std::uint64_t seed = 1;
  Values robot;       ///< nominal
  Values controller;  ///< with computed gains filled in
  std::vector<Range> ranges;
  Copula copula;                 ///< of those ranges
  std::vector<GateLimit> gates;  ///< by the model's gates
  std::vector<Scenario> scenarios;
  std::vector<Scenario> challenges;
  std::vector<StoredConfiguration> configurations;  ///< besides `nominal`
  std::string opening_scenario;  ///< what the window shows first, and what `run` runs
  std::vector<std::string> warnings;
  ByType tables;  ///< the file's other tables, each as its owner reads it

  template <class Table>
  const Table& table() const {
    return tables.get<Table>();
  }
  const Range* range_of(std::size_t parameter) const;
  /// A scenario or a challenge.
  const Scenario* find_scenario(std::string_view name) const;
  /// Throws InputError, naming the nearest, if there is none.
  const Scenario& scenario(std::string_view name) const;
  /// The limit that holds in `where`; nothing if the gate is off or does not apply there.
  GateLimit limit(std::size_t gate, const Scenario& where) const;
  /// Whether a robot's setting has one of those choices at any time in the scenario, or in any of
  /// the study's. One that names no setting always holds.
  bool is_ever(const Condition& condition, const Scenario& where) const;
  bool is_ever(const Condition& condition) const;
  std::string_view controller_type() const;
  /// Whether its controller is a plug-in or a firmware.
  bool runs_own_code() const;
  /// Whether the controller's type takes or computes this one of its parameters.
  bool uses(const Parameter& parameter) const;

  Configuration nominal() const { return {"nominal", robot}; }
  /// With each range at this fraction of it.
  Values robot_at(std::span<const double> fractions) const;
  Configuration build(const StoredConfiguration& stored) const;
  /// `nominal`, then the stored configurations.
  std::vector<Configuration> built_configurations() const;
  /// Throws InputError, naming the nearest, if there is none.
  Configuration configuration(std::string_view name) const;
};

/// The caveats that hold on every engine: what is allowed, but was probably not meant. `given` are
/// the gates that the file sets.
std::vector<std::string> find_warnings(const Study& study, std::span<const GateOverride> given);
/// Empty unless the scenario's route is tighter than the robot can turn.
std::string route_warning(const Study& study, const Scenario& scenario);

}  // namespace trundle
