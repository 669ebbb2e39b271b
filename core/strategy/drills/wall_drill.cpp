#include "core/strategy/drills/wall_drill.hpp"

#include "core/referee/way_to_place.hpp"
#include "core/strategy/actions.hpp"
#include "core/strategy/drills/strike_choice.hpp"

namespace mirobridge {
namespace {

constexpr double wall_speed = 0.35;  ///< m/s

/// The nearest place beside a side wall that has room on both sides. It faces the wall at `slant`.
std::optional<Pose> place_at_wall(const Situation& situation, const Player& player, Angle slant, Random& random) {
    const Field& field = situation.field;
    const double room = 3.5 * field.robot_size;
    std::optional<Pose> best;
    for (int attempt = 0; attempt < 100; ++attempt) {
        const double side = attempt % 2 == 0 ? 1 : -1;
        const Vec2 place{random.within(field.half_length() - field.corner - room),
                         side * (field.half_width() - 1.7 * field.robot_size)};
        if (room_among_robots(situation, player.number, place) < room ||
            (situation.ball && distance(situation.ball->position, place) < room))
            continue;
        if (!best || distance(place, player.pose.position) < distance(best->position, player.pose.position))
            best = {place, Angle::from_degrees(90 * side) + slant};
    }
    return best;
}

}  // namespace

WheelSpeeds WallDrill::drive(const Situation& situation, const Player& player, Random& random) {
    if (pushing_since_) {
        const Seconds pushed = situation.time - *pushing_since_;
        if (pushed < Seconds(0.8)) return travel(player, start_->heading, wall_speed);
        // In a game, a robot at a wall mostly tries to turn away from it.
        const double onward =
            std::copysign(0.6 * wall_speed, dot(start_->heading.direction(), player.pose.heading.direction()));
        if (pushed < Seconds(1.4)) return move(player, onward, (pushes_ + player.number) % 2 == 0 ? 5 : -5);
        pushing_since_.reset();
        start_.reset();
        ++pushes_;
    }
    constexpr std::array slants{35, -50, 20, -35, 60, -20};
    const Angle slant =
        Angle::from_degrees(slants.at(static_cast<std::size_t>(pushes_ + player.number) % slants.size()));
    if (!start_) start_ = place_at_wall(situation, player, slant, random);
    if (!start_) return stop();
    if (distance(player.pose.position, start_->position) > 0.035) return way_to_place(situation, player, *start_);
    if (std::abs(cross(start_->heading.direction(), player.pose.heading.direction())) < 0.15)
        pushing_since_ = situation.time;
    return align_with(player, start_->heading);
}

}  // namespace mirobridge
