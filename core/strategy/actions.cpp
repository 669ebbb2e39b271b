#include "core/strategy/actions.hpp"

#include "core/control/drive_model.hpp"

namespace mirobridge {
namespace {

constexpr double arrival_distance = 0.012;  ///< m
constexpr double straight_enough = 0.03;    ///< rad

/// The turn that points the nearer end along a direction.
struct Bearing {
    double turn;  ///< rad
    double end;   ///< 1 for the front, -1 for the back
};

Bearing bearing(const Player& player, Angle direction, Lead lead = Lead::either_end) {
    const Angle front = direction - player.pose.heading;
    // The end that already leads is favoured, or a target abeam would make the robot dither.
    const double preference = std::clamp(player.speed(), -0.3, 0.3);
    if (lead == Lead::front || front.size() <= pi / 2 + preference) return {front.radians(), 1};
    return {(front + Angle::half_turn()).radians(), -1};
}

WheelSpeeds turn_by(const Player& player, double turn) {
    return std::abs(turn) < straight_enough ? stop() : move(player, 0, player.limits.turn_gain * turn);
}

}  // namespace

WheelSpeeds move(const Player& player, double speed, double spin) {
    const Limits& limits = player.limits;
    const double top_spin = 2 * limits.speed / limits.track;
    spin = std::clamp(spin, -top_spin, top_spin);
    const double spare = std::max(0.0, limits.speed - std::abs(spin) * limits.track / 2);
    return wheel_speeds(std::clamp(speed, -spare, spare), spin, limits.track);
}

WheelSpeeds turn_to(const Player& player, Angle heading) {
    return turn_by(player, (heading - player.pose.heading).radians());
}

WheelSpeeds align_with(const Player& player, Angle heading) {
    return turn_by(player, bearing(player, heading).turn);
}

WheelSpeeds travel(const Player& player, Angle direction, double speed, Lead lead) {
    const auto [turn, end] = bearing(player, direction, lead);
    const double spin = player.limits.turn_gain * turn;
    const double cornering = sure_grip(player.limits) / std::max(std::abs(spin), 1e-3);
    return move(player, end * std::min(std::min(speed, player.limits.speed) * std::max(0.0, std::cos(turn)), cornering),
                spin);
}

WheelSpeeds follow_curve(const Player& player, Angle direction, double speed, double curvature, double steering,
                         Lead lead) {
    const auto [turn, end] = bearing(player, direction, lead);
    const double on_course = std::max(0.0, 1 - turn * turn * 0.8);
    const double correction = steering * player.limits.turn_gain * turn;
    const double spin = correction + curvature * std::max(0.0, end * player.speed()) * on_course;
    const double cornering = 1.2 * sure_grip(player.limits) / std::max(std::abs(spin), 1e-3);
    return move(player, end * std::min(std::min(speed, player.limits.speed) * on_course, cornering), spin);
}

WheelSpeeds follow_arc(const Player& player, Vec2 centre, double radius, double speed) {
    constexpr double settling_distance = 0.15;  // m
    const double sense = std::copysign(1.0, speed);
    const Vec2 out = player.pose.position - centre;
    const Vec2 way = left_of(unit(out)) * (sense * settling_distance) + unit(out) * (radius - length(out));
    const double holding = std::sqrt(sure_grip(player.limits) * radius);
    return follow_curve(player, Angle::of(way), std::min(std::abs(speed), holding), sense / radius);
}

double stopping_speed(const Player& player, double gap) {
    // The braking curve is infinitely steep at its end, so the last stretch is proportional.
    return std::min(std::sqrt(1.4 * sure_grip(player.limits) * gap), 0.8 * player.limits.turn_gain * gap);
}

WheelSpeeds go_to(const Player& player, Vec2 target, double arrival_speed, Lead lead) {
    const Vec2 way = target - player.pose.position;
    const double gap = length(way);
    if (gap < arrival_distance && arrival_speed == 0) return stop();
    return travel(player, Angle::of(way), std::hypot(arrival_speed, stopping_speed(player, gap)), lead);
}

WheelSpeeds turn_then_go_to(const Player& player, Vec2 target) {
    constexpr double facing = 0.12;       // rad
    constexpr double still_facing = 0.5;  // rad, once under way
    const Vec2 way = target - player.pose.position;
    const double turn = bearing(player, Angle::of(way)).turn;
    const bool must_turn = std::abs(turn) > (std::abs(player.speed()) > 0.05 ? still_facing : facing);
    return must_turn && length(way) >= arrival_distance ? turn_by(player, turn) : go_to(player, target);
}

WheelSpeeds settle_at(const Player& player, const Pose& pose, Lead lead) {
    const double gain = player.limits.turn_gain;
    // A robot that has to be steered softly cannot be placed as finely, and would hunt for ever.
    const double coarseness = std::max(1.0, std::pow(Limits{}.turn_gain / gain, 4));
    const double near_enough = std::min(0.0035 * coarseness, 0.02);  // m
    const double exact = near_enough / 3.5;
    const Vec2 way = player.pose.to_local(pose.position);
    // One that is still on its way goes all the way, so that noise does not start it again.
    const bool closing =
        player.speed() * way.x > 0.01 * length(way) && std::abs(way.y) < std::abs(way.x) && std::abs(player.spin) < 0.5;
    if (length(way) > (closing ? exact : near_enough)) {
        const double aside = std::copysign(std::max(0.0, std::abs(way.y) - exact), way.y * way.x);
        return move(player, 0.8 * gain * way.x, gain * std::atan2(aside, std::abs(way.x)));
    }
    const double turn = bearing(player, pose.heading, lead).turn;
    return std::abs(turn) < straight_enough * std::min(coarseness, 3.0) ? stop()
                                                                        : move(player, gain * way.x, gain * turn);
}

WheelSpeeds stand_at(const Player& player, const Pose& pose) {
    const bool there = distance(player.pose.position, pose.position) < 2.5 * arrival_distance;
    return there ? align_with(player, pose.heading) : go_to(player, pose.position);
}

}  // namespace mirobridge
