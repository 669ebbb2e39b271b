#pragma once

#include "core/world/field.hpp"
#include "core/world/scene.hpp"
#include "core/world/world.hpp"

// Arranging a world by hand, so that the simulator can start from it.
namespace mirobridge::runtime {

/// Whether every number in it is one, and every robot could be on a field.
bool is_sound(const World& world);

/// The nearest place to `wanted` at which `robot` touches no wall, obstacle or other robot, and not the ball.
Vec2 room_for_robot(const World& world, const Field& field, RobotId robot, Vec2 wanted, const Scene* scene = nullptr);
/// The same for the ball.
Vec2 room_for_ball(const World& world, const Field& field, Vec2 wanted);

/// At rest, and added if it is not there.
void put_robot(World& world, RobotId robot, const Pose& pose);

}  // namespace mirobridge::runtime
