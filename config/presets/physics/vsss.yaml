# Robots of Very Small Size Soccer with open-loop gear motors, and a golf ball on a wooden field.
version: 1
robot:
  top_speed: 1.5  # m/s
  lag: 0.08       # s
  grip: 5         # m/s²
  track: 0.07     # m
  mass: 0.25      # kg
ball:
  mass: 0.046         # kg
  deceleration: 0.25  # m/s²
  drag: 0             # 1/s
  friction: 0.3
  twist_loss: 1       # m/s²
  floor_bounce: 0.78
  wall_bounce: 0.4
  wall_friction: 0.15
  robot_bounce: 0.5
  robot_friction: 0.15
contacts:
  bounce: 0.1
  friction: 0.3
  wall_friction: 0.3
  traction: 1
  hold: 1
  side_hold: 1
