common: &common {radius: 0.04, tilt: !degrees 90/2}
drive:
  ros__parameters:
    <<: *common
    left_wheel_names: [a, "b"]
    linear.x: {max_velocity: .NAN, has_velocity_limits: yes, ids: [010, 0x1F, 1_000, ~]}
