#include "tools/app/runtime/staging.hpp"

#include <algorithm>
#include <functional>

namespace mirobridge::runtime {
namespace {

/// Looks in ever wider rings.
Vec2 nearest_free(const Field& field, Vec2 wanted, double margin, const std::function<bool(Vec2)>& is_free) {
    constexpr int directions = 16;
    constexpr int rings = 40;
    wanted = clamp_to_field(field, wanted, margin);
    for (int ring = 0; ring < rings; ++ring) {
        for (int turn = 0; turn < directions; ++turn) {
            const Vec2 away = Angle::from_radians(2 * pi * turn / directions).direction();
            const Vec2 place = clamp_to_field(field, wanted + away * (ring * field.robot_size / 8), margin);
            if (is_free(place)) return place;
        }
    }
    return wanted;
}

/// From a robot's centre to its corner.
double reach(const Field& field) {
    return field.robot_size / std::numbers::sqrt2;
}

}  // namespace

bool is_sound(const World& world) {
    constexpr double beyond_any = 100;  // m, m/s and rad/s; the comparisons are false for NaN too
    const auto sound = [](Vec2 vector) { return length(vector) < beyond_any; };
    const auto sound_robot = [&](const RobotState& robot) {
        return robot.id.number >= 0 && robot.id.number < max_robots_per_team && world.find(robot.id) == &robot &&
               sound(robot.pose.position) && sound(robot.velocity) && sound({robot.spin, robot.pose.heading.radians()});
    };
    const auto sound_unidentified = [&](const UnidentifiedRobot& robot) {
        return sound(robot.position) && sound(robot.velocity);
    };
    return std::ranges::all_of(world.robots, sound_robot) &&
           std::ranges::all_of(world.unidentified, sound_unidentified) &&
           (!world.ball || (sound(world.ball->position) && sound(world.ball->velocity)));
}

Vec2 room_for_robot(const World& world, const Field& field, RobotId robot, Vec2 wanted, const Scene* scene) {
    const auto reach_of = [&](RobotId id) {
        return scene != nullptr && scene->find(id) != nullptr ? scene->find(id)->radius() : reach(field);
    };
    return nearest_free(field, wanted, reach_of(robot), [&](Vec2 place) {
        const auto covers = [&](const Shape& obstacle) {
            return clearance_from(obstacle, place).distance < reach_of(robot);
        };
        if (scene != nullptr && std::ranges::any_of(scene->obstacles, covers)) return false;
        const auto in_the_way = [&](const RobotState& other) {
            return other.id != robot && distance(other.pose.position, place) < reach_of(robot) + reach_of(other.id);
        };
        const bool on_ball = world.ball && distance(world.ball->position, place) < reach_of(robot) + field.ball_radius;
        return !on_ball && std::ranges::none_of(world.robots, in_the_way);
    });
}

Vec2 room_for_ball(const World& world, const Field& field, Vec2 wanted) {
    return nearest_free(field, wanted, field.ball_radius, [&](Vec2 place) {
        return std::ranges::none_of(world.robots, [&](const RobotState& robot) {
            const Vec2 local = robot.pose.to_local(place);
            return std::max(std::abs(local.x), std::abs(local.y)) < field.robot_size / 2 + field.ball_radius;
        });
    });
}

void put_robot(World& world, RobotId robot, const Pose& pose) {
    std::erase_if(world.robots, [&](const RobotState& old) { return old.id == robot; });
    world.robots.insert(std::ranges::lower_bound(world.robots, robot, {}, &RobotState::id), {{pose}, robot});
}

}  // namespace mirobridge::runtime
