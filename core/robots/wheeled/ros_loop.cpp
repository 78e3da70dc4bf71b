#include "core/robots/wheeled/ros_loop.h"

#include "core/robots/wheeled/parameters.h"

namespace trundle::wheeled {

void drive_as_ros_does(Study& study) {
  const Model& model = *study.model;
  // ros2_control does not slow the wheels alike when one of them is asked for too much.
  if (const auto scaling = model.controller.find("top_wheel_speed"))
    study.controller[*scaling] = model.controller[*scaling].valid.high;
  const auto robot = record_from(study.robot, Parameters<double>::blank(model));
  if (study.controller_type() != "pi" || robot.ideal_wheels) return;
  study.controller[model.controller.index("type")] =
      static_cast<double>(CommonSettings::Type::kinematic);
  if (!takes_speed(robot.drive))
    study.robot[model.robot.index(KeyRole::drive)] = static_cast<double>(DriveKind::velocity);
}

}  // namespace trundle::wheeled
