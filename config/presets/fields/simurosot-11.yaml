# FIRA Large League SimuroSot, converted from its screen pixels at 2.25 pixels a centimetre. Metres.
# "Ours" marks what the league's description does not give.
version: 1
name: simurosot-11
robots_per_team: 11
length: 4.0
width: 2.7911
goal: {width: 0.8533, depth: 0.15}  # the depth is ours
goal_area: {width: 1.4667, depth: 0.1689}
penalty_area: {width: 1.7333, depth: 0.4089}
centre_circle_radius: 0.4   # ours
penalty_mark: 0.5           # ours; from the goal line
free_ball_mark: [1.0, 0.5]  # ours; from the goal line and the side wall
free_ball_distance: 0.25    # ours
