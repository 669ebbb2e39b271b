#include "core/strategy/avoidance.hpp"

#include "core/strategy/actions.hpp"

namespace mirobridge {
namespace {

struct Blockage {
    Vec2 offset;  ///< ahead and to the left
    double room;  ///< m that can be driven before the clearance is used up
};

std::optional<Blockage> first_in_the_way(const Pose& course, double range, std::span<const Vec2> obstacles,
                                         double clearance) {
    std::optional<Blockage> first;
    for (const Vec2 obstacle : obstacles) {
        const Vec2 offset = course.to_local(obstacle);
        if (offset.x <= 0.01 || offset.x > range || std::abs(offset.y) >= clearance) continue;
        const double room = offset.x - std::sqrt(clearance * clearance - offset.y * offset.y);
        if (!first || room < first->room) first = Blockage{offset, room};
    }
    return first;
}

Angle detour(const Blockage& blockage, double clearance) {
    const double half_width = std::asin(std::min(1.0, clearance / length(blockage.offset)));
    return Angle::of(blockage.offset) - Angle::from_radians(std::copysign(half_width, blockage.offset.y));
}

/// The highest speed along `course` from which the robot can still brake for every wall.
double speed_for_walls(const Field& field, const Player& player, Vec2 course) {
    constexpr double reaction = 0.05;      // s before the wheels brake fully
    constexpr double wall_impact = 0.35;   // m/s, enough to play a ball that lies against the wall
    constexpr double hardest_graze = 0.6;  // m/s toward a wall that is met at a slant
    constexpr double goal_impact = 0.1;    // m/s
    const double half = field.robot_size / 2;
    const Vec2 here = player.pose.position + course * (reaction * std::max(0.0, dot(player.velocity, course)));
    double least_squared = 1e6;
    // The wall is the line at `offset` from the centre spot along `outward`.
    const auto brake_for = [&](Vec2 outward, double offset, bool in_goal) {
        const double share = dot(course, outward);
        if (share < 0.05) return;
        const double room = std::max(0.0, offset - half - dot(here, outward)) / share;
        const double impact = std::min((in_goal ? goal_impact : wall_impact) / share, hardest_graze) / share;
        least_squared = std::min(least_squared, impact * impact + 2 * sure_grip(player.limits) * room);
    };
    const Vec2 end{std::copysign(1.0, course.x), 0};
    const Vec2 side{0, std::copysign(1.0, course.y)};
    const double to_end = (field.half_length() - half - dot(here, end)) / std::max(std::abs(course.x), 1e-6);
    const bool enters_goal =
        std::abs(here.y + course.y * std::max(0.0, to_end)) < field.goal.width / 2 - field.robot_size / 3;
    brake_for(side, field.half_width(), false);
    brake_for(end, field.half_length() + (enters_goal ? field.goal.depth - half / 3 : 0), enters_goal);
    const double to_goal_side = (field.goal.width / 2 - half - dot(here, side)) / std::max(std::abs(course.y), 1e-6);
    if (enters_goal && to_goal_side > to_end) brake_for(side, field.goal.width / 2, false);
    return std::sqrt(least_squared);
}

}  // namespace

Angle steer_around(Vec2 from, Angle direction, double range, std::span<const Vec2> obstacles, double clearance) {
    const std::optional<Blockage> blockage = first_in_the_way({from, direction}, range, obstacles, clearance);
    return blockage ? direction + detour(*blockage, clearance) : direction;
}

WheelSpeeds keep_clear(const Player& player, WheelSpeeds wanted, std::span<const Vec2> obstacles, double clearance) {
    const double speed = (wanted.left + wanted.right) / 2;
    if (std::abs(speed) < 0.02) return wanted;
    const Angle course = speed > 0 ? player.pose.heading : player.pose.heading + Angle::half_turn();
    const double braking = player.limits.acceleration / 2;
    const double range = clearance + 0.05 + speed * speed / (2 * braking);
    const std::optional<Blockage> blockage =
        first_in_the_way({player.pose.position, course}, range, obstacles, clearance);
    if (!blockage) return wanted;
    const double safe_speed = std::sqrt(2 * braking * std::max(0.0, blockage->room));
    // A little more than grazing, so that the way comes clear.
    const double turn = detour(*blockage, clearance * 1.1).radians();
    return move(player, std::clamp(speed, -safe_speed, safe_speed), player.limits.turn_gain * turn);
}

WheelSpeeds brake_for_walls(const Field& field, const Player& player, WheelSpeeds wanted) {
    constexpr double fully_late = 0.25;  // m/s too fast, at which it does not turn at all
    const Vec2 ahead = player.pose.heading.direction();
    const double asked = (wanted.left + wanted.right) / 2;
    const double speed = dot(player.velocity, ahead);
    const auto safe_speed = [&](double way) { return speed_for_walls(field, player, ahead * std::copysign(1.0, way)); };
    const double safe = safe_speed(asked);
    const double lateness = std::abs(speed) - (speed * asked > 0 ? safe : safe_speed(speed));
    const double turning = (wanted.right - wanted.left) / 2 * std::clamp(2 - 2 * lateness / fully_late, 0.0, 1.0);
    const double allowed = std::clamp(asked, -safe, safe);
    return {allowed - turning, allowed + turning};
}

WheelSpeeds keep_off(const Pose& pose, const Limits& limits, WheelSpeeds wanted, const ObstacleMap& map,
                     double radius) {
    constexpr double spare = 0.005;        // m
    constexpr double step = 0.005;         // m
    constexpr double reaction = 0.15;      // s, for a delay or a motor that is not as it was measured
    constexpr double grazing_speed = 0.1;  // m/s
    const double asked = (wanted.left + wanted.right) / 2;
    const double room = map.clearance_from_obstacles(pose.position).distance;
    // A robot does not go quite where it points, so it is slow beside an obstacle as well as toward one.
    double speed = std::min(std::abs(asked), grazing_speed + std::max(0.0, room - radius) / (1.5 * reaction));
    const Vec2 course = pose.heading.direction() * std::copysign(1.0, asked);
    const double braking = limits.acceleration / 3;
    // One that is too near already may move away.
    const double least = std::min(radius + spare, room - 1e-6);
    for (int steps = 0; steps * step < speed * (reaction + speed / (2 * braking)); ++steps) {
        if (map.clearance_from_obstacles(pose.position + course * ((steps + 1) * step)).distance >= least) continue;
        speed = braking * (std::sqrt(reaction * reaction + 2 * steps * step / braking) - reaction);
    }
    const double excess = asked - std::copysign(speed, asked);
    return {wanted.left - excess, wanted.right - excess};
}

}  // namespace mirobridge
