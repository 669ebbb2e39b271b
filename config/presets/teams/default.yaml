# The built-in team. `mirobridge tune` found these numbers; docs/how-to/team-files.md has the rest.
version: 1
technique:
  steering: 1                 # times the turn gain of its limits
  tightest_turn: 0.022        # m, the least radius on which it swings in behind the ball
  swing_width: 0.073          # m that a swing may take it aside; more makes wider and faster curves
  run_up: 0.015               # m of straight run before it touches the ball
  face_slack: 0.018           # m off the middle of its face at which the ball may be met
  patience: 0.15              # s that it will wait for a moving ball, for each radian of swing that this saves
  caution: 0.81               # times the least time in which it could be at the ball
  clearance: 0.097            # m from centre to centre, when passing a robot
  shove_slide: 0.51           # s of its speed that a shoved robot is taken to slide
  slant_at_home: -0.013       # m toward the side wall by which it aims beside the ball in a clash
  slant_away: 0.02            # the same in their half
  boldness: 0.092             # the chance of a penalty that it accepts, to go on with its job
  dread_of_walls: 0           # what being pinned counts for, where a penalty is 1
  keeper_anticipation: 0.55   # how far the keeper trusts the line on which an opponent runs at the ball
  keeper_parry: 0.2           # s; with an opponent this close behind a shot, the keeper spins it aside
  keeper_post: 0.049          # m beyond the post at which it waits for a ball that is at the end wall
  keeper_charge: 0.34         # m from a ball that comes along the end wall, at which the keeper charges it
  keeper_reach: 0.28          # m beyond the post that it charges
  keeper_sally: 0.38          # s by which the keeper has to be first at the ball, to leave its line
tactics:
  striker_loyalty: 0.13       # s by which another has to be quicker, to take over the ball
  post_loyalty: 0.089         # m of travel that keeping a post is worth
  attack_line: 0.31           # halves of the field; with the ball beyond it, the team attacks
  siege_depth: 0.32           # m from our goal line; with the ball nearer, those off it keep clear of the goal area
  apron: 0.39                 # m by which they do, so that they are not shoved in
  shot_tolerance: 0           # rad
  haste: 3.25                 # rad more tolerance for each second by which an opponent is first at the ball
  haste_margin: 0.14          # s of lead below which haste begins
  widest_poke: 0.92           # rad, the most tolerance that haste gives
  clearing_zone: 0.62         # m from our goal, within which any way out will do
  giving_way: 0.32            # s of an opponent's lead at which the striker gets goal-side and waits
  challenge_lead: 0.048       # s of its own lead, below which the striker runs straight at the ball
  challenge_lag: 0.12         # s of an opponent's lead, up to which it still does
  challenge_facing: 0.007     # the least cosine between that run and the way up the field
  scrum_depth: 0.022          # m from a wall within which a ball is left to two opponents or more
  scrum_time: 0.56            # s after the striker within which they have to arrive
  dribbling_lead: 1.94        # s of lead that it takes to dribble
  dribbling_speed: 0.87       # m/s
passing:
  enabled: true
  grid: 0.15                  # m between candidate points
  threshold: 0.05             # the least score at which a pass is played
  eagerness: 3                # times a pass's score, when it is weighed against playing on alone
  shortest: 0.25              # m
  longest: 1                  # m
  arrival_speed: 1.7          # m/s that the receiver would like
  run_up: 0.17                # m behind the point at which the receiver waits
  loyalty: 0.05               # the share by which another point has to be better, to take over
  best_range: 0.33            # m from the goal within which a shot is too quick for the keeper
  tolerance: 0.02             # rad by which a pass may miss its point, if that is quicker
  lateness: 0.2               # s after an opponent could be at the ball, up to which a pass is still tried
  ground_value: 0.03          # what having the ball at the far end is worth, where a goal is 1
  next_pass: 0.15             # the share of a team-mate's chance that counts for the receiver
  swing_cost: 0.04            # for each radian that the passer has to swing round the ball
  loss_cost: 0.15             # of losing the ball at our own end
formations:
  3:
    defending:
      - {job: block, at: [-0.62, 0], follow: [0.1, 0]}
    attacking:
      - {job: support, at: [-0.15, 0], follow: [0.6, 0.15]}
    set_pieces:
      our_kick_off: [{from_ball: [-0.19, -0.04]}, {at: [-0.5, 0]}]
      their_kick_off: [{at: [-0.36, 0]}, {at: [-0.6, 0.15]}]
      free_ball: [{from_ball: [-0.2, 0]}, {at: [-0.45, -0.12]}]
      our_penalty: [{from_ball: [-0.22, -0.08]}, {at: [-0.1, 0]}]
      their_penalty: [{at: [0.08, 0.35]}, {at: [0.08, -0.35]}]
      our_free_kick: [{from_ball: [-0.2, 0]}]
  5:
    defending:
      - {job: block, at: [-0.72, 0], follow: [0.05, 0]}
      - {job: support, at: [-0.3, 0], follow: [0.35, -0.2]}
      - {job: support, at: [0.25, 0], follow: [0.4, 0.4]}
    attacking:
      - {job: block, at: [-0.45, 0], follow: [0.25, 0]}
      - {job: support, at: [0.35, 0], follow: [0.25, -0.25]}
      - {job: support, at: [-0.05, 0], follow: [0.5, 0.4]}
    set_pieces:
      our_kick_off: [{from_ball: [-0.19, -0.06]}, {at: [-0.08, 0.45]}, {at: [-0.35, -0.15]}, {at: [-0.62, 0]}]
      their_kick_off: [{at: [-0.29, 0]}, {at: [-0.2, 0.3]}, {at: [-0.2, -0.3]}, {at: [-0.62, 0]}]
      free_ball: [{from_ball: [-0.25, 0]}, {at: [-0.62, -0.08]}, {at: [-0.2, -0.12]}, {at: [0.3, -0.12]}]
      our_penalty: [{from_ball: [-0.22, -0.08]}, {at: [-0.06, 0.2]}, {at: [-0.06, -0.2]}, {at: [-0.5, 0]}]
      their_penalty: [{at: [0.06, 0.15]}, {at: [0.06, -0.15]}, {at: [0.06, 0.5]}, {at: [0.06, -0.5]}]
      our_free_kick: [{from_ball: [-0.2, 0]}]
  11:
    defending:
      - {job: block, at: [-0.78, 0]}
      - {job: block, at: [-0.58, 0], aside: 0.12}
      - {job: support, at: [-0.15, 0], follow: [0.3, 0.4]}
      - {job: mark, at: [-0.5, 0.35], follow: [0.1, 0.15]}
      - {job: mark, at: [-0.5, -0.35], follow: [0.1, 0.15]}
      - {job: support, at: [0.1, 0.5], follow: [0.35, 0.15]}
      - {job: support, at: [0.1, -0.5], follow: [0.35, 0.15]}
      - {job: support, at: [0.35, 0], follow: [0.2, 0.2]}
      - {job: support, at: [0.6, 0], follow: [0.1, -0.2]}
    attacking:
      - {job: block, at: [-0.6, 0]}
      - {job: support, at: [0.6, 0], follow: [0.1, -0.2]}
      - {job: support, at: [-0.05, 0], follow: [0.4, 0.4]}
      - {job: mark, at: [-0.3, 0.3], follow: [0.15, 0.15]}
      - {job: mark, at: [-0.3, -0.3], follow: [0.15, 0.15]}
      - {job: support, at: [0.45, 0.35], follow: [0.2, 0.1]}
      - {job: support, at: [0.45, -0.35], follow: [0.2, 0.1]}
      - {job: support, at: [0.05, 0.55], follow: [0.35, 0.15]}
      - {job: support, at: [0.05, -0.55], follow: [0.35, 0.15]}
    set_pieces:
      our_kick_off: [{from_ball: [-0.19, -0.08]}, {at: [-0.04, 0.45]}, {at: [-0.04, -0.45]}, {at: [-0.04, 0.8]}, {at: [-0.04, -0.8]}]
      their_kick_off: [{at: [-0.42, 0]}, {at: [-0.3, 0.42]}, {at: [-0.3, -0.42]}, {at: [-0.04, 0.62]}, {at: [-0.04, -0.62]}]
      free_ball: [{from_ball: [-0.25, 0]}]
      our_penalty: [{from_ball: [-0.22, -0.1]}, {at: [-0.04, 0.2]}, {at: [-0.04, -0.2]}]
      our_free_kick: [{from_ball: [-0.2, 0]}]
