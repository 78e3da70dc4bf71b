#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/import/logs/log.h"
#include "core/study/study.h"

namespace trundle {

class StudyEditor;

/// Odometry that is out by more than this share has wrong inputs, not wrong sizes.
inline constexpr double most_correction = 0.25;

/// What odometry needs to know, m.
struct WheelSizes {
  double track = 0;  ///< the effective one, if it turns by skidding
  double left_radius = 0;
  double right_radius = 0;

  double radius() const { return (left_radius + right_radius) / 2; }
};

/// The study's own.
WheelSizes wheel_sizes_of(const Study& study);

struct FloorPoint {
  double x = 0;  ///< m, along the way that the robot first faced
  double y = 0;  ///< m, to the left
};

enum class Course { clockwise, counter_clockwise, straight, spin, free, sideways };
inline constexpr std::array all_courses{Course::clockwise, Course::counter_clockwise,
                                        Course::straight,  Course::spin,
                                        Course::free,      Course::sideways};
std::string_view course_name(Course course);

/// How the wheels turned, and where the robot truly ended.
struct CalibrationRun {
  struct Turn {
    double left = 0;  ///< rad
    double right = 0;
  };
  /// A part of a logged run, from its own true start.
  struct Leg {
    std::size_t first = 0;  ///< of the turns
    std::size_t count = 0;
    FloorPoint end;
    double turned = 0;  ///< rad
  };
  std::string name;
  Course course = Course::straight;
  std::vector<Turn> turns{};
  FloorPoint end{};
  std::optional<double> turned{};  ///< rad, to the left
  std::vector<Leg> legs{};

  std::span<const Turn> turns_in(const Leg& leg) const {
    return std::span(turns).subspan(leg.first, leg.count);
  }
};

/// A square of that side, or a straight line of that length, driven by odometry with `believed`.
/// `error` runs from where it should have ended to where it did.
CalibrationRun taped_run(std::string name, Course course, double length, FloorPoint error,
                         const WheelSizes& believed);
/// A turn on the spot of `angle` by odometry, which truly went `error` further to the left.
/// Throws InputError.
CalibrationRun taped_spin(std::string name, double angle, double error, const WheelSizes& believed);
/// From true poses, and wheel angles or ticks. Throws InputError.
CalibrationRun logged_run(const Log& log, double ticks_a_turn, const WheelSizes& believed);

struct CalibrationRuns {
  WheelSizes believed;
  bool sizes_are_from_metadata = false;
  std::vector<CalibrationRun> runs{};
  std::vector<std::string> notes{};
  std::vector<std::string> caveats{};
};

struct Calibration {
  struct Return {
    std::string name;
    Course course = Course::straight;
    FloorPoint before, after;  ///< truth minus odometry; of a straight run, only in its length
    std::optional<double> turn_before{}, turn_after{};  ///< the same of its heading, if known
  };
  std::shared_ptr<const Study> study;
  WheelSizes believed, corrected;
  double drawn_track = 0;
  double drawn_radius = 0;
  std::vector<Return> returns{};
  /// True over reckoned travel to the side, with the corrected radius.
  std::optional<double> sideways_scale{};
  /// The mean size of those errors but for spins, m.
  double error_before = 0;
  double error_after = 0;
  /// UMBmark's measure: the farthest that one course's mean end is from odometry's, m.
  double systematic_before = 0;
  double systematic_after = 0;
  std::vector<std::string> notes{};
  std::vector<std::string> caveats{};
};

/// Squares give the track and the ratio of the radii, spins the track, straight runs the mean
/// radius, and free paths all three. Throws InputError.
Calibration calibrate(std::shared_ptr<const Study> study, const CalibrationRuns& given);

/// Gives the study the corrected sizes, and keeps the drawn ones under [hardware].
void adopt_calibration(StudyEditor& editor, const Calibration& calibration);

}  // namespace trundle
