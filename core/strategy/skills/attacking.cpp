#include "core/strategy/actions.hpp"
#include "core/strategy/skills.hpp"
#include "core/strategy/skills/strike_plan.hpp"

namespace mirobridge {
namespace {

WheelSpeeds send_ball(const Situation& situation, const Player& player, const Aim& aim, const Technique& technique) {
    if (!situation.ball) return stop();
    const BallPath path = ball_path_in(situation);
    const std::optional<StrikePlan> plan = plan_strike(situation.field, as_runner(player), path, aim, {}, technique);
    return plan ? follow_plan(situation, player, *plan, {}, technique) : stop();
}

}  // namespace

WheelSpeeds go_to_pose(const Situation& situation, const Player& player, const Pose& pose, double speed,
                       const Technique& technique, Lead lead) {
    Course course;
    if (speed > 0) {
        const Gate gate{pose.position, pose.heading.direction(), 0, 0.004};
        course = course_along(approach_to(gate, player.pose.position, technique), as_runner(player), speed);
    } else {
        constexpr double settling_distance = 0.03;  // m
        const Vec2 place = nearest_allowed(situation.field, pose.position, {});
        const Vec2 way = place - player.pose.position;
        if (length(way) < settling_distance) return settle_at(player, {place, pose.heading}, lead);
        course = {unit(way), stopping_speed(player, length(way)), length(way)};
    }
    course.lead = lead;
    return navigate(situation, player, course, {}, technique);
}

WheelSpeeds strike(const Situation& situation, const Player& player, Vec2 target, const Technique& technique) {
    return send_ball(situation, player, {target}, technique);
}

WheelSpeeds dribble(const Situation& situation, const Player& player, Vec2 target, double speed,
                    const Technique& technique) {
    return send_ball(situation, player, {target, 0.1, speed}, technique);
}

bool can_spin_kick(const Situation& situation, const Player& player) {
    const Field& field = situation.field;
    return situation.ball &&
           distance(player.pose.position, situation.ball->position) < 0.68 * field.robot_size + field.ball_radius;
}

WheelSpeeds spin_kick(const Situation& situation, const Player& player, Vec2 direction) {
    if (!situation.ball) return stop();
    const double way = cross(situation.ball->position - player.pose.position, direction);
    return move(player, 0, std::copysign(2 * player.limits.speed / player.limits.track, way));
}

bool is_on_wall(const Field& field, Vec2 ball) {
    const bool in_goal_mouth = std::abs(ball.y) < field.goal.width / 2;
    return !in_goal_mouth && clamp_to_field(field, ball, 0.7 * field.robot_size) != ball;
}

WheelSpeeds dig_out(const Situation& situation, const Player& player, const KeepOut& keep_out,
                    const Technique& technique) {
    if (!situation.ball) return stop();
    const Field& field = situation.field;
    const Vec2 ball = situation.ball->position;
    // Round the walls: out of our corner, up the side, and along their end to the goal.
    const Vec2 outward = unit(ball - clamp_to_field(field, ball, 2 * field.robot_size));
    const Vec2 onward = left_of(outward) * -std::copysign(1.0, ball.y);
    if (can_spin_kick(situation, player))
        return move(player, 0, -std::copysign(2 * player.limits.speed / player.limits.track, ball.y));
    const Vec2 way = ball - onward * field.ball_radius - player.pose.position;
    const double gap = std::max(0.0, length(way) - touching_distance(field));
    return navigate(situation, player, {unit(way), 0.2 + stopping_speed(player, gap), gap - field.robot_size}, keep_out,
                    technique);
}

}  // namespace mirobridge
