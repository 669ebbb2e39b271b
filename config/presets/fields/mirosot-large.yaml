# FIRA MiroSot Large League (rules of 2005). Metres. "Ours" marks what the rules that we read do not give.
version: 1
name: mirosot-large
robots_per_team: 11
length: 4.0
width: 2.8
goal: {width: 0.6, depth: 0.15}  # the depth is ours
goal_area: {width: 0.85, depth: 0.25}
penalty_area: {width: 1.2, depth: 0.7}
penalty_arc_radius: 0.3
centre_circle_radius: 0.75
penalty_mark: 0.5           # from the goal line
free_ball_mark: [1.0, 0.5]  # ours; from the goal line and the side wall
free_ball_distance: 0.25    # ours
