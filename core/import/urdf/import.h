#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/import/urdf/notes.h"
#include "core/study/study.h"

namespace trundle::urdf {

inline constexpr std::array<std::string_view, 7> base_kinds{
    "balancer", "diff-drive", "skid-steer", "ackermann", "mecanum", "omni", "swerve"};
inline constexpr std::array<std::string_view, 6> axis_names{"x", "y", "z", "-x", "-y", "-z"};

inline constexpr Parameter given_radius{"wheel_radius", "Wheel radius", unit::mm,      0.05,
                                        {0.005, 1},     {0.005, 1},     "Of the tyres"};
inline constexpr Parameter given_mass{
    "mass", "Mass", unit::kg, 1, {0.05, 20000}, {0.05, 20000}, "Of the whole robot"};

inline constexpr Parameter given_torque{"torque",        "Torque",        unit::n_m,      1,
                                        {0.001, 100000}, {0.001, 100000}, "At each wheel"};
inline constexpr Parameter given_counts{
    "encoder_counts", "Encoder counts", unit::none, 4096, {4, 1e9}, {4, 1e9}, "In a wheel's turn"};

struct TopSpeed {
  double size = 0;  ///< m/s of the robot, or else rad/s of a wheel
  bool is_of_robot = true;
};

/// Reads "1.2 m/s", "110 rpm" or "11.4 rad/s". Throws InputError, naming `key`.
TopSpeed top_speed_from(std::string_view text, std::string_view key);

/// A file, and what the user has said about it. What is left empty is found from the file.
struct Request {
  std::filesystem::path file;
  std::vector<std::filesystem::path> package_paths{};
  std::map<std::string, std::string> arguments{};
  std::string base{};           ///< one of `base_kinds`
  std::string forward{}, up{};  ///< of `axis_names`, in the root link's frame
  std::vector<std::string> wheel_joints{};
  std::optional<double> wheel_radius{}, mass{};
  std::map<std::string, std::string> pose{};  ///< by joint, a quantity such as "20 deg"
  std::optional<TopSpeed> top_speed{};
  std::optional<double> torque{}, encoder_counts{};
  std::vector<std::filesystem::path> settings_files{};  ///< of ros2_control and Nav2
  bool seeks_settings = true;                           ///< near the file, if none is given
};

struct MovingJoint {
  enum class Role { wheel, steering, caster, locked };
  std::string name;
  Role role = Role::locked;
  bool slides = false;
  double position = 0;  ///< rad, or m if it slides
};

/// A shape, or a point, measured from the floor below the middle of the base.
struct Outline {
  enum class Part { body, wheel, caster, centre_of_mass, footprint };
  Part part = Part::body;
  /// Convex polygons: (x, y) from above, and (x, z) from the right.
  std::vector<std::array<double, 2>> from_above{}, from_side{};
};

struct Import {
  std::string robot;
  std::vector<std::filesystem::path> files{};
  std::map<std::string, std::string> arguments{};
  std::size_t links = 0;
  std::vector<MovingJoint> joints{};
  std::vector<Outline> outlines{};
  Notes notes{};
  std::optional<Study> study{};  ///< unless there are questions
};

/// Throws InputError if the file or the request is at fault.
Import import_robot(const Request& request);

/// "NAME=VALUE" items as a table. Throws InputError, naming `what`.
std::map<std::string, std::string> assignments(const std::vector<std::string>& items,
                                               std::string_view what);

}  // namespace trundle::urdf
