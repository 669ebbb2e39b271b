#include "core/strategy/actions.hpp"
#include "core/strategy/analysis/goal_cover.hpp"
#include "core/strategy/skills.hpp"
#include "core/strategy/skills/strike_plan.hpp"

namespace mirobridge {
namespace {

/// Field players may not enter the goal area, so a ball that lingers there is the keeper's.
std::optional<StrikePlan> plan_clearance(const Situation& situation, const Player& player, const BallPath& path,
                                         const Threat& threat, const Technique& technique) {
    const Field& field = situation.field;
    const double margin = 1.2 * field.robot_size;
    const BallState& ball = path.now();
    if (!in_goal_area(field, Side::left, ball.position, margin) || length(ball.velocity) > 0.35) return std::nullopt;
    const Vec2 away = unit(ball.position - Vec2{-field.half_length() - field.goal.depth, 0});
    const std::optional<StrikePlan> plan =
        plan_strike(field, as_runner(player), path, {ball.position + away * 2 + Vec2{0.5, 0}, 0.9}, {}, technique);
    const bool safe = plan && std::abs(plan->approach.turn) < 1.8 &&
                      in_goal_area(field, Side::left, plan->ball.position, margin) &&
                      (plan->time < Seconds(0.12) || plan->time + Seconds(technique.keeper_sally) < threat.time);
    return safe ? plan : std::nullopt;
}

/// Stays side-on to the field, and only leans back toward the line as it slides.
WheelSpeeds slide_to(const Player& player, Vec2 place, double near_enough, const Technique& technique) {
    const Vec2 way = place - player.pose.position;
    if (std::abs(way.y) < near_enough) return align_with(player, Angle::from_degrees(90));
    const Angle direction = Angle::of({way.x, std::copysign(0.12, way.y)});
    return follow_curve(player, direction, 1.15 * stopping_speed(player, std::abs(way.y)), 0, technique.steering);
}

}  // namespace

WheelSpeeds keep_goal(const Situation& situation, const Player& player, const Technique& technique) {
    const Field& field = situation.field;
    const Vec2 here = player.pose.position;
    Vec2 place{keepers_line(field), 0};
    double near_enough = 0.008;
    if (situation.ball) {
        const BallPath path = ball_path_in(situation);
        const BallState& ball = path.now();
        const Threat threat = nearest_threat(situation, path);
        const bool outside_ball =
            ball.position.x > here.x + field.ball_radius || std::abs(ball.position.y) > field.goal.width / 2;
        if (can_spin_kick(situation, player) && outside_ball && length(ball.velocity) < 0.25 &&
            threat.time > Seconds(0.05)) {
            return spin_kick(situation, player, {1, std::copysign(0.6, ball.position.y)});
        }
        // A ball with a robot behind it would be pushed in along with the keeper, so it is thrown aside.
        const Vec2 soon = path.after(Seconds(0.08)).position;
        if (threat.time < Seconds(technique.keeper_parry) && soon.x > here.x + field.robot_size / 2 &&
            std::abs(soon.y - here.y) < field.robot_size / 2 && distance(soon, here) < 1.1 * field.robot_size) {
            return spin_kick(situation, player, {0, std::abs(player.spin) > 5 ? player.spin : soon.y});
        }
        if (const std::optional<StrikePlan> plan = plan_clearance(situation, player, path, threat, technique)) {
            return follow_plan(situation, player, *plan, {}, technique);
        }
        const double post = field.goal.width / 2 - field.ball_radius;
        place.y = place_to_hold(field, path, threat, technique);
        if (comes_along_end_wall(field, ball, here)) {
            // A keeper that waits at the post is pushed back, and the ball comes in after it.
            const double gap = std::abs(ball.position.y - here.y) - 0.25 * std::abs(ball.velocity.y);
            const double out = gap < technique.keeper_charge ? technique.keeper_reach : technique.keeper_post;
            place.y = std::copysign(post + out, ball.position.y);
        }
        // It does not fidget while the ball idles.
        if (length(ball.velocity) < 0.25) near_enough += 0.04 * std::min(1.0, distance(ball.position, here));
    }
    const Vec2 way = place - here;
    if (std::abs(way.x) < 0.6 * field.robot_size) return slide_to(player, place, near_enough, technique);
    if (way.x > 0) return go_to(player, clamp_to_field(field, {place.x, here.y * 0.8}, 0));
    return navigate(situation, player,
                    {unit(way), stopping_speed(player, length(way)), length(way) - field.robot_size / 2},
                    {.ball = true}, technique);
}

}  // namespace mirobridge
