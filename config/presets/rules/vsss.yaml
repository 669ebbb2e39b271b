# IEEE Very Small Size Soccer, as its automatic referee VSSReferee calls it. Seconds and metres.
# What is left out is as in the preset `fira`, by our choice.
version: 1
name: vsss
overtime: {halves: 2, half: 180, sudden_death: false}

# The most robots that a team may have in front of a goal, the keeper included.
defenders: {goal_area: 1, both_areas: 4, after: 3, only_with_ball: true, remembered: true, gives: penalty}
attackers: {goal_area: 1, both_areas: 3, after: 3, only_with_ball: true, remembered: true, gives: goal-kick}
dead_ball: {after: 5, radius: 0, speed: 0.1, penalty_in_goal_area: true}
near_ball: 0.1125
keeper_blocked: never
keeper_holds: never
pushing: never
goal_kick: {at_corner: true, opponents_in_own_half: false}
