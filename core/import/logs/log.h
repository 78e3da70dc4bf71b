#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/study/units.h"

namespace trundle {

/// What a column of a log stands for.
namespace role {
enum : std::size_t {
  time,
  time_step,
  commanded_speed,
  commanded_yaw_rate,
  voltage,
  speed,
  yaw_rate,
  pitch,
  pitch_rate,
  x,
  y,
  yaw,
  left_wheel_angle,
  right_wheel_angle,
  left_torque,
  right_torque,
  left_ticks,
  right_ticks,
  commanded_sideways_speed,
  sideways_speed,
  duty,  ///< a signed share of the supply, from -1 to 1
  left_duty,
  right_duty,
  left_voltage,
  right_voltage,
  battery_voltage,
  wheel_speed,  ///< of one motor's shaft
  left_wheel_speed,
  right_wheel_speed,
  steering,  ///< the angle asked of the front wheels; left is positive
  count,
};
}  // namespace role

struct Role {
  std::string_view name;
  Unit unit;                 ///< for display
  std::string_view aliases;  ///< other headings that mean it, in bare letters, the likeliest first
};

// clang-format off
inline constexpr std::array<Role, role::count> roles{{
    {"time", unit::s, "t timestamp stamp elapsed elapsedtime seconds secs sec millis micros clock zeit arrivaltime"},
    {"time_step", unit::s, "dt"},
    {"commanded_speed", unit::m_s, "cmdspeed speedcmd commandspeed speedcommand cmdv vcmd cmdvel cmdvelocity cmdvx vxcmd cmdvellinearx cmdlinear targetspeed targetvelocity speedsetpoint speedref vref commandedvelocity setpoint command cmd"},
    {"commanded_yaw_rate", unit::rad_s, "commandedturnrate cmdyawrate yawratecmd cmdturnrate turnratecmd cmdw wcmd cmdwz wzcmd cmdomega omegacmd cmdvelangularz cmdangular targetyawrate yawratesetpoint yawrateref wref omegaref"},
    {"voltage", unit::volt, "volts motorvoltage appliedvoltage appliedvolts volt u"},
    {"speed", unit::m_s, "velocity v vel vx measuredspeed linearvelocity odomv twisttwistlinearx linearx posdt"},
    {"yaw_rate", unit::rad_s, "turnrate omega w wz angularvelocity gyroz odomw twisttwistangularz angularz"},
    {"pitch", unit::deg, "tilt lean pitchangle angle"},
    {"pitch_rate", unit::deg_s, "tiltrate gyroy angledt"},
    {"x", unit::m, "truex posx positionx"},
    {"y", unit::m, "truey posy positiony"},
    {"yaw", unit::deg, "heading trueyaw trueheading theta"},
    {"left_wheel_angle", unit::rad, "leftangle leftwheelposition"},
    {"right_wheel_angle", unit::rad, "rightangle rightwheelposition"},
    {"left_torque", unit::n_m, "torqueleft"},
    {"right_torque", unit::n_m, "torqueright"},
    {"left_ticks", unit::none, "ticksleft leftcounts leftencoder encoderleft encleft"},
    {"right_ticks", unit::none, "ticksright rightcounts rightencoder encoderright encright"},
    {"commanded_sideways_speed", unit::m_s, "cmdvy vycmd cmdvellineary cmdsidewaysspeed cmdlateral cmdstrafe targetvy vyref"},
    {"sideways_speed", unit::m_s, "vy lateralspeed lateralvelocity strafespeed odomvy twisttwistlineary lineary"},
    {"duty", unit::percent, "pwm dutycycle pwmduty motorpwm motorduty appliedoutput percentoutput"},
    {"left_duty", unit::percent, "leftpwm pwmleft dutyleft pwml lpwm dutyl leftdutycycle leftmotorpwm leftoutput"},
    {"right_duty", unit::percent, "rightpwm pwmright dutyright pwmr rpwm dutyr rightdutycycle rightmotorpwm rightoutput"},
    {"left_voltage", unit::volt, "leftvolts voltageleft voltsleft leftmotorvoltage leftappliedvolts uleft ul"},
    {"right_voltage", unit::volt, "rightvolts voltageright voltsright rightmotorvoltage rightappliedvolts uright ur"},
    {"battery_voltage", unit::volt, "battery batteryvolts vbat vbatt batt supplyvoltage supply busvoltage vbus vin"},
    {"wheel_speed", unit::rad_s, "rpm wheelrpm motorrpm motorspeed shaftspeed wheelvelocity motorvelocity"},
    {"left_wheel_speed", unit::rad_s, "leftrpm rpmleft rpml lrpm leftwheelvelocity leftmotorspeed wheelspeedleft omegaleft omegal wleft wl"},
    {"right_wheel_speed", unit::rad_s, "rightrpm rpmright rpmr rrpm rightwheelvelocity rightmotorspeed wheelspeedright omegaright omegar wright wr"},
    {"steering", unit::deg, "steeringangle steer steerangle cmdsteering cmdsteer steeringcmd"},
}};
// clang-format on

/// Whether it is what a robot was asked or given, which stands until its next value.
bool is_input(std::size_t which);

/// One unbroken recording of a real robot, in SI. Time starts at zero and never falls.
struct Log {
  std::string name;
  /// By role; empty where it has none. A row that lacks a measurement holds NaN, as does one before
  /// an input's first value.
  std::array<std::vector<double>, role::count> columns{};
  std::vector<std::string> notes{};  ///< what was guessed or left out in reading it
  double start = 0;                  ///< what its own clock read at time zero, s
  /// "rotation", "radian" or "degree", if `speed` counts those each second and not metres.
  std::string_view turn_unit{};
  double guessed_full_duty = 0;  ///< what its duties were taken to be out of, if they had no unit
  bool has_odometry_speed = false;  ///< from a topic that is named so
  bool has_odometry_pose = false;   ///< likewise, and the user did not choose it

  bool has(std::size_t which) const { return !columns.at(which).empty(); }
  const std::vector<double>& operator[](std::size_t which) const { return columns.at(which); }
  std::size_t rows() const { return columns[role::time].size(); }
};

/// Whether the file begins as SysId's JSON or CSV does.
bool is_sysid_file(const std::filesystem::path& path);

/// The files that are read for it: a bag's, if it is a bag's folder or metadata, and else itself.
std::vector<std::filesystem::path> files_of_log(const std::filesystem::path& path);

/// A table or a bag gives one log, with its columns as `map_columns` finds them, and files of one
/// recording are joined on time. SysId gives one for each test and side. Throws InputError, naming
/// the file.
std::vector<Log> read_logs(std::span<const std::filesystem::path> files,
                           std::span<const std::string> choices = {});

/// The median of the steps that are not zero; zero if there are none.
double usual_step(const std::vector<double>& times);

/// Takes the jumps of a whole turn out of an angle.
void unwrap(std::vector<double>& angles);

}  // namespace trundle
