# FIRA's SimuroSot rules, with the additions of its Large League. Seconds and metres.
# "Ours" marks what the rules that we read do not give. A file of your own may leave out whatever is as here.
version: 1
name: fira
half: 300
half_time: 600
forfeit_after: 300  # the end of half time
change_sides: true  # ours
time_outs: 2        # ours; for each team
time_out: 120       # ours
overtime: {halves: 1, half: 180, sudden_death: true}
shoot_out:
  kicks: 3        # each, then one each until it is decided; 0 lets a draw stand
  most_kicks: 20  # ours; each, after which it is a draw
  time: 5         # ours; to score in

# The most robots that a team may have in front of a goal, the keeper included.
defenders:
  goal_area: 1
  both_areas: 4
  after: 0.5  # ours, so that a robot that is knocked across a line can get back
  only_with_ball: false
  remembered: false  # if true, one moment of it is called when the ball leaves the areas
  gives: penalty
attackers:
  goal_area: 1
  both_areas: 4
  after: 0.5  # ours
  only_with_ball: false
  remembered: false  # the same, and it cancels a goal
  gives: free-ball
dead_ball:
  after: 10
  radius: 0.06  # ours; a ball that stays within this is still
  speed: 0      # or one that stays slower than this, in m/s
  penalty_in_goal_area: false  # if true, unless both teams are near the ball
near_ball: 0.2     # ours; a robot this near is playing the ball
keeper_blocked: 1  # the time is ours
keeper_holds: 10
pushing: 0.2       # the distance is ours
goal_kick:  # ours
  at_corner: false  # of the goal area, on the keeper's side; on a field with a penalty area, in the middle
  opponents_in_own_half: true

# All ours: what the whistle waits for on a real field.
restarting:
  ball_within: 0.05  # of its place
  still_for: 1.5     # so that the hand has gone
  patience: 15       # with robots that do not get to their places
  least_pause: 0     # from the call, in the simulator too
