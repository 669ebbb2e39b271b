# FIRA MiroSot Middle League, also the field of Very Small Size Soccer at 5 a side. Metres.
version: 1
name: mirosot-middle
robots_per_team: 5
length: 2.2
width: 1.8
goal: {width: 0.4, depth: 0.15}
goal_area: {width: 0.5, depth: 0.15}
penalty_area: {width: 0.8, depth: 0.35}
centre_circle_radius: 0.25
penalty_mark: 0.375          # from the goal line
free_ball_mark: [0.55, 0.3]  # from the goal line and the side wall
free_ball_distance: 0.25
