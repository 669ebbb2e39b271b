#pragma once

#include "core/strategy/strategy.hpp"

namespace mirobridge {

/// Wheel speeds that take a robot to its place for a restart: slowly, since hands may be on the field, and round the
/// other robots, the ball and the place where the ball is to lie.
WheelSpeeds way_to_place(const Situation& situation, Player player, const Pose& place);

}  // namespace mirobridge
