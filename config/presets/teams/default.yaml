# The formations of the built-in team. A team file may also have the sections planning, passing, tactics and technique.
# docs/reference/team-file.md has their keys.
version: 1
formations:
  3:
    defending:
      - {job: block, at: [-0.45, 0], follow: [0.1, 0]}
    attacking:
      - {job: support, at: [-0.05, 0], follow: [0.45, 0.3]}
    set_pieces:
      our_kick_off: [{from_ball: [-0.19, -0.04]}, {at: [-0.5, 0]}]
      their_kick_off: [{at: [-0.36, 0]}, {at: [-0.6, 0.15]}]
      free_ball: [{from_ball: [-0.2, 0]}, {at: [-0.45, -0.12]}]
      our_penalty: [{from_ball: [-0.22, -0.08]}, {at: [-0.1, 0]}]
      their_penalty: [{at: [0.08, 0.55]}, {at: [0.08, -0.55]}]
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
