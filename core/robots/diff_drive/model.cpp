#include "core/robots/diff_drive/model.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "core/robots/diff_drive/body.h"
#include "core/robots/diff_drive/capability.h"
#include "core/robots/diff_drive/dynamics.h"
#include "core/robots/ground/definitions.h"
#include "core/robots/solids.h"
#include "core/run/script.h"
#include "core/study/input_error.h"

namespace trundle::diff_drive {
namespace {

using namespace unit;

void check_robot(const Values& values) {
  const auto p = record_from<Parameters<double>>(values);
  chassis_of(p).check(p);
  if (2 * p.caster_trail >= p.caster_distance)
    throw InputError("must be under half of caster_distance", "caster_trail");
  check_rates(p.physics_rate, p.control_rate);
}

std::vector<Solid> solids(const Values& robot, std::span<const double> row) {
  using enum Solid::Finish;
  const auto p = record_from<Parameters<double>>(robot);
  const double r = p.wheel_radius;
  const double tread = tyre_width(p);
  const double overhang = p.caster_trail + p.caster_radius;
  const double front = p.casters == Casters::rear ? 1.3 * r : p.caster_distance + overhang;
  const double back = p.casters == Casters::front ? -1.3 * r : -p.caster_distance - overhang;
  const double width = std::max(p.track - 1.2 * tread, p.track / 4);
  const double bottom = 2.4 * p.caster_radius - r;  // heights are from the axle
  const double payload_bottom = p.payload_height - p.payload_size / 2 - r;
  const double top = std::max(std::min(payload_bottom, 2 * r), bottom + r / 2);

  SolidBuilder builder(row);
  builder.box(body, {(front + back) / 2, 0, (bottom + top) / 2},
              {front - back, width, top - bottom});
  builder.box(hub, {front + r / 20, 0, (bottom + 2 * top) / 3},
              {r / 10, 0.7 * width, (top - bottom) / 4});  // marks the front
  for (std::size_t side = 0; side < 2; ++side) {
    builder.wheel({0, (side == 0 ? 1 : -1) * p.track / 2, 0}, r, tread,
                  row[channel::left_angle + side]);
  }
  std::size_t swivel = channel::first_swivel;
  for (const double x : caster_places(p)) {
    const double angle = row[swivel++];
    const double pivot = x + p.caster_trail;
    builder.box(frame, {pivot, 0, bottom - 0.2 * p.caster_radius},
                {p.caster_radius, p.caster_radius, 0.4 * p.caster_radius});
    builder.wheel({pivot - p.caster_trail * std::cos(angle), -p.caster_trail * std::sin(angle),
                   p.caster_radius - r},
                  p.caster_radius, caster_width(p), 0, angle);
  }
  if (row[channel::payload] > 0) {
    builder.box(
        payload,
        {p.payload_offset, p.payload_lateral, std::max(payload_bottom, top) + p.payload_size / 2},
        {p.payload_size, p.payload_size, p.payload_size});
  }
  return builder.solids();
}

Model make_model() {
  return {
      .name = "diff-drive",
      .title = "Differential drive",
      .robot = schema_of<Parameters<double>>(),
      .controller = schema_of<ControllerSettings>(),
      .gains = {"kp_speed", "ki_speed", "kp_yaw", "ki_yaw"},
      .start = schema_of<Start>(),
      .metrics = ground::metrics(),
      .gates = ground::gates(),
      .channels = channels_with({"odometry_x_m", "odometry_y_m", "odometry_yaw_rad", "path_error_m",
                                 "left_wheel_angle_rad", "right_wheel_angle_rad", "left_torque_n_m",
                                 "right_torque_n_m", "left_slip_ratio", "right_slip_ratio",
                                 "left_load_n", "right_load_n", "caster_load_n", "first_swivel_rad",
                                 "second_swivel_rad", "payload_kg"}),
      .charts =
          {{"Path error",
            m,
            {{channel::path_error, "from the route or command"}},
            {"path_error", "cross_track"},
            false},
           {"Speed",
            m_s,
            {{channel::speed, "true"}, {channel::commanded_speed, "commanded", true}}},
           {"Turn rate",
            rad_s,
            {{channel::yaw_rate, "true"}, {channel::commanded_yaw_rate, "commanded", true}}},
           {"Slip", none, {{channel::left_slip, "left"}, {channel::right_slip, "right"}}, {"slip"}},
           {"Torque", n_m, {{channel::left_torque, "left"}, {channel::right_torque, "right"}}},
           {"Load",
            newton,
            {{channel::left_load, "left"},
             {channel::right_load, "right"},
             {channel::caster_load, "casters"}},
            {},
            false}},
      .paths = {{channel::odometry_x, channel::odometry_y, "odometry"}},
      .assumptions =
          {"The drive follows a torque request.",
           "Tyres are rigid, and do not slip until Coulomb friction is used up.",
           "The payload is fixed to the chassis. One added during a run arrives moving with it."},
      .not_modelled = {"A shifting load", "The chassis touching anything", "Gearbox play",
                       "Caster flutter and bearing friction", "Battery sag", "Heat"},
      .free_drive = {.speed = 0.8, .turn_rate = 1},
      .shove =
          [](const Values& robot) {
            return Push{.duration = 0.2,
                        .force_x = 3 * Body(record_from<Parameters<double>>(robot)).mass,
                        .height = 0.1};
          },
      .check_robot = check_robot,
      .design_controller =
          [](const Values& /*nominal*/, const Values& controller) {
            record_from<ControllerSettings>(controller).follower.check();
            return controller;
          },
      .solids = solids,
      .capability = &capability_model(),
      .dynamics = &dynamics(),
      .least_radius = [](const Values& /*robot*/) { return 0.0; },
      .drivetrain = drivetrain_of,
  };
}

}  // namespace

const Model& model() {
  static const Model instance = make_model();
  return instance;
}

}  // namespace trundle::diff_drive
