#include "core/strategy/figure_eight.hpp"

#include "core/strategy/actions.hpp"

namespace mirobridge {

Orders FigureEight::decide(const Situation& situation) {
    Orders orders{};
    if (situation.players.empty()) return orders;
    const Player& player = situation.players.back();
    const Angle first_heading = Angle::from_degrees(-90);
    if (under_way_ && distance_from(player.pose.position) > radius_) under_way_ = false;
    if (under_way_) {
        orders[player.number] = follow(player);
    } else if (length(player.pose.position) > 0.04) {
        orders[player.number] = go_to(player, {});
    } else {
        orders[player.number] = turn_to(player, first_heading);
        under_way_ = (player.pose.heading - first_heading).size() < 0.2;
        circle_ = 1;
        past_halfway_ = false;
    }
    return orders;
}

double FigureEight::distance_from(Vec2 point) const {
    return std::abs(distance({std::abs(point.x), point.y}, {radius_, 0}) - radius_);
}

WheelSpeeds FigureEight::follow(const Player& player) {
    const Vec2 position = player.pose.position;
    if (position.x * circle_ > radius_ && position.y > 0) past_halfway_ = true;
    // The wheels take a moment to swing from one curve to the other, so the swing starts that much early.
    // A robot that has to be steered softly takes longer.
    const double swing_time = std::min(0.045 + 1 / player.limits.turn_gain - 1 / Limits{}.turn_gain, 0.09);  // s
    if (past_halfway_ && position.x * circle_ < radius_ && position.y < swing_time * speed_) {
        circle_ = -circle_;
        past_halfway_ = false;
    }
    const Vec2 outward = position - Vec2{circle_ * radius_, 0};
    const double to_the_left = circle_ * (radius_ - length(outward));
    const Angle off_course = player.pose.heading - Angle::of(left_of(outward) * circle_);

    const double gain = player.limits.turn_gain;
    const double homing = std::atan(gain / 2 * to_the_left / speed_);
    return move(player, speed_, circle_ * player.speed() / radius_ - gain * (off_course.radians() + homing));
}

}  // namespace mirobridge
