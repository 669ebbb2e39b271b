# MiroSot robots: strong motors under speed control. The rest is as in vsss.
version: 1
robot:
  top_speed: 3.5  # m/s
  lag: 0.025      # s
  grip: 7         # m/s²
  track: 0.068    # m
  mass: 0.5       # kg
  speed_loop:
    feedforward: 0.9
    integral_time: 0.1  # s
