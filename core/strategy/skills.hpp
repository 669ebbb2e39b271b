#pragma once

#include "core/strategy/motion/navigation.hpp"
#include "core/strategy/strategy.hpp"

// What one robot can be told to do. Each is asked afresh every cycle, and keeps clear of robots and walls.
// Those that need the ball stop while it is not known.
namespace mirobridge {

/// Arrives at `pose` at `speed`, in m/s along its heading, with `lead` first. At zero it stops there: within 5 mm,
/// unless it is not calibrated or its radio has jitter.
WheelSpeeds go_to_pose(const Situation& situation, const Player& player, const Pose& pose, double speed = 0,
                       const Technique& technique = {}, Lead lead = Lead::either_end);

/// Meets the ball and drives through it, so that it leaves toward `target` however it was rolling.
WheelSpeeds strike(const Situation& situation, const Player& player, Vec2 target, const Technique& technique = {});

/// Nudges the ball toward `target` at `speed`, so that it stays within reach.
WheelSpeeds dribble(const Situation& situation, const Player& player, Vec2 target, double speed = 0.5,
                    const Technique& technique = {});

/// Whether a corner of the robot would hit the ball if it spun.
bool can_spin_kick(const Situation& situation, const Player& player);

/// Spins on the spot, the way that throws the ball more nearly along `direction`.
WheelSpeeds spin_kick(const Situation& situation, const Player& player, Vec2 direction);

/// Whether the ball lies against a wall or in a corner.
bool is_on_wall(const Field& field, Vec2 ball);

/// Goes up to a ball that lies against a wall or in a corner, and spins it out toward the far goal.
WheelSpeeds dig_out(const Situation& situation, const Player& player, const KeepOut& keep_out = {},
                    const Technique& technique = {});

/// Slides along the goal line to where the ball will cross it, and clears a ball that is left in the goal area.
WheelSpeeds keep_goal(const Situation& situation, const Player& player, const Technique& technique = {});

/// Stands in the way of a shot, `depth` from the goal and `aside` to the left of the line, and slides across.
WheelSpeeds block(const Situation& situation, const Player& player, double depth, double aside = 0,
                  const KeepOut& keep_out = {}, const Technique& technique = {});

/// Where `block` stands.
Vec2 blocking_place(const Situation& situation, double depth, double aside);

/// Where a robot stands to mark an opponent at `opponent`: close by, between it and both the goal and the ball.
Vec2 marking_place(const Situation& situation, Vec2 opponent);

WheelSpeeds mark(const Situation& situation, const Player& player, Vec2 opponent, const KeepOut& keep_out = {},
                 const Technique& technique = {});

}  // namespace mirobridge
