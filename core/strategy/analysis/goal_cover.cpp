#include "core/strategy/analysis/goal_cover.hpp"

#include "core/strategy/skills/strike_plan.hpp"

namespace mirobridge {
namespace {

/// The place on the line from which both posts are equally far from a shot.
double narrowing_place(const Field& field, Vec2 ball) {
    const double post = field.goal.width / 2;
    const double to_right = distance(ball, {-field.half_length(), -post});
    const double to_left = distance(ball, {-field.half_length(), post});
    const double on_goal_line = post * (to_right - to_left) / (to_right + to_left);
    const double out = (keepers_line(field) + field.half_length()) / std::max(ball.x + field.half_length(), 1e-3);
    return on_goal_line + (ball.y - on_goal_line) * std::min(1.0, out);
}

}  // namespace

double keepers_line(const Field& field) {
    return 0.62 * field.robot_size - field.half_length();
}

Threat nearest_threat(const Situation& situation, const BallPath& path) {
    std::array<Runner, 2 * std::size_t{max_robots_per_team}> runners;
    const std::size_t count = std::min(runners.size(), situation.opponents.size());
    for (std::size_t i = 0; i < count; ++i) runners[i] = as_runner(situation.opponents[i]);
    const auto race = race_to_ball({runners.data(), count}, path, touching_distance(situation.field));
    if (!race) return {};
    const auto& [time, place] = race->interception;
    const Vec2 face = unit(place - runners[race->winner].position);
    return {time, place, rebound_from_face(path.model(), path.after(time).velocity, face, 0.8)};
}

double place_to_hold(const Field& field, const BallPath& path, const Threat& threat, const Technique& technique) {
    const double post = field.goal.width / 2;
    const auto between_posts = [&](double y) {
        return std::clamp(y, field.ball_radius - post, post - field.ball_radius);
    };
    const double front = keepers_line(field) + 0.8 * touching_distance(field);
    if (const std::optional<Seconds> arrival = path.crossing(front); arrival && *arrival < threat.time + Seconds(0.5)) {
        const double y = path.after(*arrival + Seconds(0.02)).position.y;
        if (std::abs(y) < post + 2 * field.robot_size) return between_posts(y);
    }
    const Vec2 ball = path.after(std::min(threat.time, Seconds(path.now().position.x < front ? 0.1 : 0.3))).position;
    const double narrowing = narrowing_place(field, ball);
    if (threat.time > Seconds(0.4) || threat.direction.x > -0.1) return between_posts(narrowing);
    const double shot =
        threat.place.y + threat.direction.y * std::min(0.0, front - threat.place.x) / threat.direction.x;
    return between_posts(narrowing + (std::clamp(shot, -post, post) - narrowing) * technique.keeper_anticipation);
}

bool comes_along_end_wall(const Field& field, const BallState& ball, Vec2 keeper) {
    const double soon = ball.position.x + std::max(0.0, 0.15 * ball.velocity.x);
    return soon < 1.1 * field.robot_size - field.half_length() &&
           std::abs(ball.position.y) > field.goal.width / 2 - field.ball_radius &&
           (ball.position.y - keeper.y) * ball.position.y > 0;
}

}  // namespace mirobridge
