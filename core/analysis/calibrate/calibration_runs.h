#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/calibrate/calibration.h"

namespace trundle {

// clang-format off
inline constexpr Parameter side_parameter{"side", "Side", unit::m, 4, {0.05, 1000}, {}, "Of the squares, for return errors that give none"};
inline constexpr Parameter ticks_parameter{"ticks_per_turn", "Ticks a turn", unit::none, 1024, {1, 1e9}, {}, "Of a wheel, for logs with no metadata file"};
// clang-format on

struct CalibrationFiles {
  struct Taped {
    Course course = Course::straight;
    double length = 0;
    FloorPoint error;
  };
  /// Tables of return errors, logs, and at most one metadata file, in any order.
  std::vector<std::filesystem::path> files{};
  std::vector<std::string> columns{};  ///< as `map_columns` takes them
  std::optional<double> side{};
  std::optional<double> ticks_a_turn{};  ///< if no metadata says; or else the study's
  std::vector<Taped> taped{};            ///< runs that are in no file
  /// Likewise turns on the spot: by odometry, and how much further to the left they truly went.
  std::vector<std::pair<double, double>> spins{};
};

/// Adds to `given.files` a metadata file that lies beside the logs. Throws InputError.
CalibrationRuns read_calibration_runs(const Study& study, CalibrationFiles& given);

}  // namespace trundle
