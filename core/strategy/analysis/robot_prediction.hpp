#pragma once

#include "core/geometry/vec2.hpp"
#include "core/time.hpp"

namespace mirobridge {

/// Where a robot will be if it keeps its velocity.
inline Vec2 at_constant_velocity(Vec2 position, Vec2 velocity, Seconds time) {
    return position + velocity * time.count();
}

/// Where it will be if it keeps its acceleration. One that is braking stays where it stops.
inline Vec2 at_constant_acceleration(Vec2 position, Vec2 velocity, Vec2 acceleration, Seconds time) {
    const double braking = -dot(acceleration, velocity);
    const double t = braking > 0 ? std::min(time.count(), dot(velocity, velocity) / braking) : time.count();
    return position + velocity * t + acceleration * (t * t / 2);
}

}  // namespace mirobridge
