#pragma once

#include <span>

#include "core/strategy/strategy.hpp"

namespace mirobridge {

/// `direction`, bent just enough to pass the nearest obstacle within `range` at `clearance`, centre to centre.
Angle steer_around(Vec2 from, Angle direction, double range, std::span<const Vec2> obstacles, double clearance);

/// Wheel speeds as near to `wanted` as keep the robot from driving into any of `obstacles`.
WheelSpeeds keep_clear(const Player& player, WheelSpeeds wanted, std::span<const Vec2> obstacles, double clearance);

}  // namespace mirobridge
