# FIRASim with its default robot and ball.
version: 1
robot:
  top_speed: 3
  lag: 0.004
  grip: 5.5
  track: 0.0795
  mass: 2.4
  agility: 1.45
  side_slip: 0.004
  skid_drag: 3.2
  speed_loop: {feedforward: 1, integral_time: 1000, free_speed: 1000, stall_acceleration: 4.46}
ball:
  mass: 0.043
  deceleration: 0.0756
  friction: 1
  twist_loss: 0
  floor_bounce: 0.5
  wall_bounce: 0.27
  wall_friction: 1
  robot_bounce: 0
  robot_friction: 0.5
contacts: {bounce: 0, friction: 0.5, wall_friction: 0.5}
sensing: {delay: 0.016, position_noise: 0, heading_noise: 0}
direct_clients: true
