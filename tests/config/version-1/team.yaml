# Every key that a team file of version 1 could have.
version: 1
technique: {steering: 1.1, tightest_turn: 0.03, swing_width: 0.08, run_up: 0.02, face_slack: 0.02, patience: 0.2,
  caution: 0.9, clearance: 0.11, shove_slide: 0.5, slant_at_home: 0, slant_away: 0.01, boldness: 0.1,
  dread_of_walls: 0.2, keeper_anticipation: 0.5, keeper_parry: 0.3, keeper_post: 0.05, keeper_charge: 0.3,
  keeper_reach: 0.2, keeper_sally: 0.4}
tactics: {striker_loyalty: 0.1, post_loyalty: 0.1, attack_line: -0.2, siege_depth: 0.3, apron: 0.3, shot_tolerance: 0.1,
  haste: 3, haste_margin: 0.1, widest_poke: 1, clearing_zone: 0.6, giving_way: 0.3, challenge_lead: 0.05,
  challenge_lag: 0.1, challenge_facing: 0, scrum_depth: 0.02, scrum_time: 0.5, dribbling_lead: 2, dribbling_speed: 0.9}
passing: {enabled: false, grid: 0.2, threshold: 0.1, eagerness: 2, shortest: 0.3, longest: 1.2, arrival_speed: 1.5,
  run_up: 0.25, loyalty: 0.1, best_range: 0.2, tolerance: 0.03, lateness: 0.1, ground_value: 0.05, next_pass: 0.2,
  swing_cost: 0.05, loss_cost: 0.2}
formations:
  3:
    attacking:
      - {job: support, at: [0.2, 0], follow: [0.5, -0.3]}
