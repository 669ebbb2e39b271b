#pragma once

#include "core/referee/referee.hpp"

// Getting robots and the ball to the places of a restart.
namespace mirobridge {

/// Whether the referee needs places for the robots: for a new call, or for a robot that was put on the field late.
bool needs_places(const Referee& referee, const World& world);

/// The numbers of a team's robots that take part in a restart. Simulated robots that sat out a kick of a shoot-out come
/// back. Those of `cannot_return` do not.
std::vector<int> numbers_to_place(Team team, const World& world, const Field& field,
                                  const std::vector<RobotId>& cannot_return);

/// The ball and the robots, at rest where the referee wants them.
World placed_world(const RefereeState& referee);

/// Whether play has just restarted with the ball off its place. Real robots on their way can knock a simulated ball
/// off.
bool restarts_with_ball_displaced(const RefereeState& referee, const World& world);

}  // namespace mirobridge
