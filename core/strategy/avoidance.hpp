#pragma once

#include <span>

#include "core/strategy/strategy.hpp"
#include "core/world/obstacle_map.hpp"

namespace mirobridge {

/// `direction`, bent just enough to pass the nearest obstacle within `range` at `clearance`, centre to centre.
Angle steer_around(Vec2 from, Angle direction, double range, std::span<const Vec2> obstacles, double clearance);

/// Wheel speeds as near to `wanted` as keep the robot from driving into any of `obstacles`.
WheelSpeeds keep_clear(const Player& player, WheelSpeeds wanted, std::span<const Vec2> obstacles, double clearance);

/// `wanted`, slowed so that the robot meets a wall gently, and stops short of the walls inside a goal. One that is
/// late in braking turns less, since its tyres cannot do both.
WheelSpeeds brake_for_walls(const Field& field, const Player& player, WheelSpeeds wanted);

/// `wanted`, slowed so that a robot of `radius` can always stop short of the map's obstacles. It may still turn.
WheelSpeeds keep_off(const Pose& pose, const Limits& limits, WheelSpeeds wanted, const ObstacleMap& map, double radius);

}  // namespace mirobridge
