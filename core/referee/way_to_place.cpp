#include "core/referee/way_to_place.hpp"

#include "core/strategy/actions.hpp"

namespace mirobridge {
namespace {

constexpr double walking_speed = 0.45;  ///< m/s
constexpr double look_ahead = 0.25;     ///< m
constexpr int directions = 36;

struct Obstacle {
    Vec2 offset;       ///< from the robot
    double clearance;  ///< m, centre to centre
};

std::vector<Obstacle> obstacles_around(const Situation& situation, const Player& player, Vec2 place) {
    const double size = situation.field.robot_size;
    std::vector<Obstacle> obstacles;
    const auto add = [&](Vec2 position, double clearance) {
        // Places may be closer together than robots like to pass.
        const double to_place = distance(position, place);
        if (to_place > 0.9 * size) clearance = std::min(clearance, to_place - 0.005);
        obstacles.push_back({position - player.pose.position, clearance});
    };
    for (const Player& mate : situation.players) {
        if (mate.number != player.number) add(mate.pose.position + mate.velocity * 0.1, 1.7 * size);
    }
    for (const Opponent& opponent : situation.opponents) add(opponent.position + opponent.velocity * 0.1, 1.7 * size);
    const double past_ball = size + situation.field.ball_radius;
    if (situation.ball) add(situation.ball->position, past_ball);
    if (situation.game.restart) add(situation.game.restart->ball, past_ball);
    return obstacles;
}

/// How far the robot can go along `direction`, up to `range`. It may always move away from what is too near.
double room_along(Vec2 direction, double range, const std::vector<Obstacle>& obstacles) {
    for (const auto& [offset, clearance] : obstacles) {
        const double ahead = dot(offset, direction);
        const double aside = cross(direction, offset);
        if (ahead <= 0 || std::abs(aside) >= clearance) continue;
        range = std::clamp(ahead - std::sqrt(clearance * clearance - aside * aside), 0.0, range);
    }
    return range;
}

}  // namespace

WheelSpeeds way_to_place(const Situation& situation, Player player, const Pose& place) {
    const Field& field = situation.field;
    const Vec2 here = player.pose.position;
    player.limits.speed = std::min(player.limits.speed, walking_speed);
    // A robot in a goal leaves it through the mouth.
    const bool in_goal = std::abs(here.x) > field.half_length() - field.robot_size / 4;
    const bool far = distance(here, place.position) > field.robot_size;
    const Vec2 target =
        in_goal && far ? clamp_to_field(field, {here.x, 0.7 * here.y}, 1.5 * field.robot_size) : place.position;

    const std::vector<Obstacle> obstacles = obstacles_around(situation, player, place.position);
    const double range = std::min(distance(here, target), look_ahead);
    const Angle straight = Angle::of(target - here);
    if (range < field.robot_size / 2 || room_along(straight.direction(), range, obstacles) >= range) {
        return stand_at(player, {target, place.heading});
    }

    const double edge = std::min(0.6 * field.robot_size, distance_to_edge(field, here));
    const double moving = std::clamp(length(player.velocity) / 0.1, 0.0, 1.0);
    double least_cost = 1e9;
    WheelSpeeds best;
    for (int i = 0; i < directions; ++i) {
        const Angle turn = Angle::from_radians(2 * pi * i / directions);
        const Vec2 direction = (straight + turn).direction();
        const double room = room_along(direction, range, obstacles);
        if (room < 0.01 || distance_to_edge(field, here + direction * std::min(room, 0.08)) < edge) continue;
        // All keep to the right, so that two who meet head on pass; and a way once chosen is kept.
        const double cost = turn.size() * (turn.radians() > 0 ? 1.2 : 1) + 3 * (1 - room / range) -
                            0.4 * moving * dot(direction, unit(player.velocity));
        if (cost >= least_cost) continue;
        least_cost = cost;
        best = travel(player, straight + turn, walking_speed * room / look_ahead + 0.05);
    }
    return best;
}

}  // namespace mirobridge
