#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/study/parameter.h"
#include "core/study/route.h"

namespace trundle {

inline constexpr double longest_run = 600;          // s
inline constexpr double fastest_command = 30;       // m/s or rad/s
inline constexpr std::size_t most_commands = 5000;  // of a scenario

/// What the robot is told to do for a while. Where commands overlap, the later entry wins, but a
/// wave swings about what the earlier ones ask.
struct Command {
  double at = 0;
  double duration = 0;
  double speed = 0;
  double turn_rate = 0;
  double ramp_up = 0;
  double ramp_down = 0;
  double sideways_speed = 0;
  double height = 0;
  double frequency = 0;
  double end_frequency = 0;

  bool is_wave() const { return frequency > 0; }
  /// From −1 to 1, `elapsed` seconds after it starts. A chirp spends as long in each octave.
  double wave_at(double elapsed) const;

  void declare(auto& d) {
    // clang-format off
    d(at,        {"at", "Starts at", unit::s, 0, {0, longest_run}, {0, 20}, "When the command begins"});
    d(duration,  {"duration", "Lasts", unit::s, longest_run, {0.001, longest_run}, {0.1, 20}, "How long it is held"});
    d(speed,     {"speed", "Speed", unit::m_s, 0, {-fastest_command, fastest_command}, {-1, 1}, "Forward speed asked for"});
    d(turn_rate, {"turn_rate", "Turn rate", unit::rad_s, 0, {-fastest_command, fastest_command}, {-2, 2}, "Turn rate asked for; left is positive"});
    d(ramp_up,   {"ramp_up", "Ramps up over", unit::s, 0, {0, longest_run}, {0, 5}, "Time to reach the command from its start; 0 is a step"});
    d(ramp_down, {"ramp_down", "Ramps down over", unit::s, 0, {0, longest_run}, {0, 5}, "Time to let go of it after its end; 0 is a step"});
    d(sideways_speed, {"sideways_speed", "Sideways speed", unit::m_s, 0, {-fastest_command, fastest_command}, {-1, 1}, "To the left, for a base that can move so"});
    d(height,    {"height", "Height", unit::mm, 0, {-2, 2}, {-0.03, 0.03}, "How far powered legs raise the centre of mass from where it starts"});
    d(frequency, {"frequency", "Sine frequency", unit::hz, 0, {0, 1000}, {0, 5}, "Above 0, the command is a sine of these amplitudes, added to any earlier command"});
    d(end_frequency, {"end_frequency", "Sweeps to", unit::hz, 0, {0, 1000}, {0, 10}, "Above 0, the sine is a chirp that reaches this frequency at its end"});
    // clang-format on
  }
};

/// A force along the world's axes.
struct Push {
  double at = 0;
  double duration = 0;
  double force_x = 0;
  double force_y = 0;
  double height = 0;

  void declare(auto& d) {
    // clang-format off
    d(at,       {"at", "Starts at", unit::s, 4, {0, longest_run}, {0, 20}, "When the push begins"});
    d(duration, {"duration", "Lasts", unit::s, 0.2, {0.0001, longest_run}, {0.01, 1}, "How long it acts"});
    d(force_x,  {"force_x", "Force along x", unit::newton, 0, {-1e5, 1e5}, {-20, 20}, "Along the world's x axis"});
    d(force_y,  {"force_y", "Force along y", unit::newton, 0, {-1e5, 1e5}, {-20, 20}, "Along the world's y axis"});
    d(height,   {"height", "Height", unit::mm, 0.15, {-1, 5}, {0, 0.4}, "Where it acts, straight above the middle of the axle"});
    // clang-format on
  }
};

/// The floor is a plane through the origin.
struct Slope {
  double grade = 0;
  double cross_slope = 0;

  void declare(auto& d) {
    // clang-format off
    d(grade,       {"grade", "Grade", unit::deg, 0, {-60 * degree, 60 * degree}, {-15 * degree, 15 * degree}, "The floor rises along +x"});
    d(cross_slope, {"cross_slope", "Cross slope", unit::deg, 0, {-60 * degree, 60 * degree}, {-15 * degree, 15 * degree}, "The floor falls to the left"});
    // clang-format on
  }
};

/// Something on a rectangle of the floor, measured along the floor.
struct Feature {
  enum class Shape { bump, slab, patch, rough, threshold, gap };
  static constexpr std::array<std::string_view, 6> shapes{"bump",  "slab",      "patch",
                                                          "rough", "threshold", "gap"};

  Shape shape = Shape::bump;
  double x_from = 0;
  double x_to = 0;
  double y_from = 0;
  double y_to = 0;
  double height = 0;
  double grip = 1;
  double spacing = 0;
  double seed = 0;
  double bevel = 0;
  double depth = 0;

  /// Whether its short way across is along x, as for a threshold that is crossed in driving ahead.
  bool is_crossed_along_x() const { return x_to - x_from <= y_to - y_from; }

  void declare(auto& d) {
    // clang-format off
    d(shape,  choice("shape", "Shape", shapes, "A raised cosine, a square-edged slab, a flat patch, rough ground, a bevelled threshold, or a gap in the floor"));
    d(x_from, {"x_from", "From x", unit::m, 0.55, {-1000, 1000}, {-3, 3}, "Its near edge"});
    d(x_to,   {"x_to", "To x", unit::m, 0.85, {-1000, 1000}, {-3, 3}, "Its far edge"});
    d(y_from, {"y_from", "From y", unit::m, -2, {-1000, 1000}, {-3, 3}, "Its right edge"});
    d(y_to,   {"y_to", "To y", unit::m, 2, {-1000, 1000}, {-3, 3}, "Its left edge"});
    d(height, {"height", "Height", unit::mm, 0.005, {0, 2}, {0, 0.05}, "Of a bump, a slab or a threshold, or the most that rough ground rises"});
    d(grip,   {"grip", "Grip", unit::none, 1, {0, 10}, {0, 1.5}, "Multiplies the tyres' friction on it"});
    d(spacing, {"spacing", "Spacing", unit::mm, 0.2, {0.001, 100}, {0.05, 1}, "Of rough ground: from one random height to the next"});
    d(seed,   {"seed", "Seed", unit::none, 1, {0, 1e9}, {1, 100}, "Of rough ground: each whole number gives another floor"});
    d(bevel,  {"bevel", "Bevel", unit::mm, 0.01, {0, 100}, {0, 0.1}, "Of a threshold: how far in from each long edge it reaches its height; 0 is square"});
    d(depth,  {"depth", "Depth", unit::mm, 0.1, {0.0001, 2}, {0.001, 0.2}, "Of a gap, below the floor"});
    // clang-format on
  }
};

inline constexpr std::size_t most_barrier_points = 5000;  // of a scenario
inline constexpr Parameter wall_thickness{
    "thickness", "Thickness", unit::mm, 0, {0, 10}, {0, 0.3}, "Half of it lies on each side"};

/// What the robot's footprint must keep clear of, seen from above. It is judged, and stops nothing.
struct Barrier {
  enum class Kind { wall, keep_out };

  Kind kind = Kind::wall;
  std::vector<Waypoint> points;  ///< along a wall, or round a zone
  double thickness = 0;          ///< m, of a wall

  bool is_zone() const { return kind == Kind::keep_out; }
  /// Side `i` runs from point `i` to the next.
  std::size_t sides() const { return points.size() - (is_zone() ? 0 : 1); }
  bool operator==(const Barrier&) const = default;
};

struct EventTiming {
  double at = 0;
  double ramp = 0;

  void declare(auto& d) {
    // clang-format off
    d(at,   {"at", "Starts at", unit::s, 5, {0, longest_run}, {0, 20}, "When the change begins"});
    d(ramp, {"ramp", "Takes", unit::s, 0, {0, longest_run}, {0, 10}, "Time to reach the new values; 0 sets them at once"});
    // clang-format on
  }
};

/// Changes robot parameters during a run, unknown to the controller.
struct Event {
  EventTiming timing;
  std::vector<Setting> settings;
};

/// Text that is typed into a firmware's serial port.
struct SerialMessage {
  double at = 0;  ///< s
  std::string text;
};

struct ButtonPress {
  double at = 0;  ///< s
  double duration = 0;
  std::string button;
};

struct ScenarioOptions {
  double duration = 0;
  bool controller_on = true;

  void declare(auto& d) {
    // clang-format off
    d(duration,      {"duration", "Duration", unit::s, 10, {0.01, longest_run}, {1, 60}, "Length of the run"});
    d(controller_on, on_off("controller_on", "Controller on", true, "With it off, the motors get no request"));
    // clang-format on
  }
};

/// A gate's limit in SI, or nothing when it is switched off. A yes-or-no gate holds 1.
using GateLimit = std::optional<double>;

struct GateOverride {
  std::size_t gate = 0;  ///< in the model's gates
  GateLimit limit;
};

struct Scenario {
  std::string name;
  std::string description;
  bool is_challenge = false;  ///< stands beside the matrix and never counts in it
  ScenarioOptions options;
  Values start;  ///< by the model's start schema
  Slope slope;
  std::vector<Feature> features;
  std::vector<Command> commands;
  std::shared_ptr<const Route> route;  ///< in place of commands; may be null
  std::vector<Push> pushes;
  std::vector<Event> events;
  std::vector<SerialMessage> serial;
  std::vector<ButtonPress> presses;
  std::vector<Setting> robot;  ///< true values that replace each configuration's
  std::vector<GateOverride> gates;
  std::vector<Barrier> barriers;  ///< the walls, then the keep-out zones

  /// Whether it is told to travel or turn. A change of height is neither.
  bool has_command() const;
  /// Every value that a robot's key is given here: first that at the start, then each event's.
  std::vector<double> values_of(std::size_t key, double unless_set) const;
  /// When the last push that begins inside the run ends.
  std::optional<double> last_push_end() const;
};

}  // namespace trundle
