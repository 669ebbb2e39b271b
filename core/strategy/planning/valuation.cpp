#include "core/strategy/planning/valuation.hpp"

namespace mirobridge::planning {

double threat(const Field& field, Vec2 ball, const PlanSettings& settings) {
    // The angle is worse from the side, so a metre there counts for more.
    constexpr double side_weight = 1.2;
    const double ahead = std::max(0.0, field.half_length() - ball.x);
    const double beside = std::max(0.0, std::abs(ball.y) - field.goal.width / 4);
    const double range = settings.scoring_range * settings.scoring_range;
    return range / (range + ahead * ahead + side_weight * beside * beside);
}

double ball_control(const Field& field, Vec2 ball, Vec2 robot, double gap) {
    constexpr double halving_gap = 0.15;  // m
    constexpr double abeam = 0.65;        // the control of a robot beside the ball
    // Onward is away from our goal at our end, and toward theirs at theirs.
    const Vec2 goal{field.half_length() + field.goal.depth, 0};
    const double up_field = 0.5 + ball.x / field.length;
    const Vec2 onward = (goal - ball) * (up_field * up_field) + (goal + ball) * ((1 - up_field) * (1 - up_field));
    const Vec2 run = ball - robot;
    const double alignment = dot(run, onward) / std::sqrt(dot(run, run) * dot(onward, onward) + 1e-12);
    gap = std::max(0.0, gap);
    return (abeam + (1 - abeam) * alignment) * halving_gap * halving_gap / (halving_gap * halving_gap + gap * gap);
}

double openness(const Field& field, Vec2 ball, Vec2 keeper) {
    // The longer a shot takes, the more of the goal a keeper covers.
    constexpr double recovery_share = 0.25;
    const Segment shot{ball, {field.half_length() + field.goal.depth / 2, 0}};
    const Vec2 aside = keeper - nearest_point(shot, keeper);
    const double covers = field.robot_size + recovery_share * std::abs(shot.to.x - ball.x);
    return dot(aside, aside) / (dot(aside, aside) + covers * covers);
}

double ball_worth(const Field& field, const BallState& ball, double edge, const Keepers& keepers,
                  const PlanSettings& settings) {
    // The chance of a goal from in front of an empty one, for a team that has no control of the ball and for one that
    // has all.
    constexpr double loose = 0.1;
    constexpr double held = 0.55;
    constexpr double caution = 1.2;      // what a danger to our goal counts for, beside the same to theirs
    constexpr double possession = 0.02;  // of having all control, anywhere
    constexpr double momentum = 0.12;    // s that the ball runs on, whoever plays it
    const Vec2 soon = ball.position + ball.velocity * momentum;
    // The share of that chance which is left with a keeper in the way. Theirs will be back by the time that we shoot.
    constexpr double past_theirs = 0.8;
    constexpr double past_ours = 0.4;
    const auto chance = [&](double way, const std::optional<Vec2>& keeper, double past_keeper) {
        const double open = keeper ? openness(field, ball.position * way, *keeper * way) : 1;
        return (held + loose + (held - loose) * edge * way) / 2 * threat(field, soon * way, settings) *
               (past_keeper + (1 - past_keeper) * open);
    };
    return chance(1, keepers.theirs, past_theirs) - caution * chance(-1, keepers.ours, past_ours) +
           settings.ground_value * soon.x / field.half_length() + possession * edge;
}

double trespass(const Field& field, Vec2 robot) {
    constexpr double area_margin = 0.07;  // m that it may be pushed, or mistaken
    const double depth = std::min(std::abs(robot.x) - field.half_length() + field.goal_area.depth,
                                  field.goal_area.width / 2 - std::abs(robot.y));
    // It goes on growing inside, so that the way out shows.
    return std::clamp(1 + depth / area_margin, 0.0, 1.0) + 2 * std::max(0.0, depth);
}

double straying(const Field& field, Vec2 robot) {
    constexpr double risk = 0.6;  // goals for each m²
    const double ahead = std::max(0.0, robot.x + field.half_length() - 0.7 * field.robot_size);
    const double beside = std::max(0.0, std::abs(robot.y) - field.goal.width / 2);
    return risk * (ahead * ahead + beside * beside);
}

}  // namespace mirobridge::planning
