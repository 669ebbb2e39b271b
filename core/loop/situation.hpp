#pragma once

#include "core/strategy/strategy.hpp"

namespace mirobridge {

/// Overwrites what moves in `situation` with `world` as `team` sees it. Defending the right, it sees it turned by 180°.
void describe(const World& world, Team team, Side side, Situation& situation);

/// Whether nothing but the ball is near enough to `robot` to hold it back.
bool stands_free(const RobotState& robot, const World& world, const Field& field);

}  // namespace mirobridge
