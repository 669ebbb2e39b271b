#pragma once

#include "core/strategy/strategy.hpp"
#include "core/strategy/technique.hpp"

namespace mirobridge {

/// `wanted`, unless an opponent would then shove the robot into our goal area, and another way is safer.
/// Robots grip alike, so one that is hit is carried along for as long as the other drives: it has to be
/// elsewhere, or come head-on.
WheelSpeeds evade_shoves(const Situation& situation, const Player& player, WheelSpeeds wanted,
                         const Technique& technique);

}  // namespace mirobridge
