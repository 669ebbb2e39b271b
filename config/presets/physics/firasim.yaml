# FIRASim with its default robot and ball. docs/reference/physics.md says how each number was found.
version: 1
robot:
  top_speed: 3  # m/s; FIRASim has none, and its robots do not reach this on the field
  lag: 0.004    # s
  grip: 5.5     # m/s²
  track: 0.08   # m
  mass: 2.4     # kg
  agility: 1.41
  side_slip: 0.004  # s
  skid_drag: 3.2    # m/s²
  # A stiff servo with no integral, whose torque is the same at every speed.
  speed_loop:
    feedforward: 1
    integral_time: 1000       # s
    free_speed: 1000          # m/s
    stall_acceleration: 4.46  # m/s²
ball:
  mass: 0.043          # kg
  deceleration: 0.076  # m/s²
  friction: 1
  twist_loss: 0        # m/s²
  floor_bounce: 0.5
  wall_bounce: 0.29
  wall_friction: 1
  robot_bounce: 0
  robot_friction: 0.5
contacts:
  bounce: 0
  friction: 0.5
  wall_friction: 0.5
sensing:
  delay: 0.016  # s
  position_noise: 0.00001  # m; FIRASim has none, but with none every seed would give the same game
  heading_noise: 0
direct_clients: true
