# A robot's own parameters
controller_server:
  ros__parameters:
    controller_frequency: 20.0
    controller_plugins: ["FollowPath"]
    FollowPath:
      plugin: "dwb_core::DWBLocalPlanner"
      max_vel_x: 0.26  # slow
      acc_lim_x: 2.5
local_costmap:
  local_costmap:
    ros__parameters:
      robot_radius: 0.22
      inflation_layer: {inflation_radius: 0.55}
velocity_smoother:
  ros__parameters:
    max_velocity: [0.26, 0.0, 1.0]
    max_accel:
      - 2.5
      - 0.0
      - 3.2
