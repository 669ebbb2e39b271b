# FIRA MiroSot Small League, also the field of Very Small Size Soccer at 3 a side. Metres.
version: 1
name: mirosot-small
robots_per_team: 3
length: 1.5
width: 1.3
goal: {width: 0.4, depth: 0.1}
goal_area: {width: 0.7, depth: 0.15}
goal_area_arc: {width: 0.2, depth: 0.05}
centre_circle_radius: 0.2
penalty_mark: 0.375            # from the goal line
free_ball_mark: [0.375, 0.25]  # from the goal line and the side wall
free_ball_distance: 0.2
