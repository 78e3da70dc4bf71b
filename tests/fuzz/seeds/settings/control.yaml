controller_manager:
  ros__parameters:
    update_rate: 50
    base:
      type: diff_drive_controller/DiffDriveController
/**/base:
  ros__parameters:
    left_wheel_names: ['left']
    right_wheel_names: ['right']
    wheel_separation: &track 0.4
    linear.x.max_velocity: 1.0
    angular:
      z:
        max_velocity: 2.0
