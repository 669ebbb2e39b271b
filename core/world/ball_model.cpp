#include "core/world/ball_model.hpp"

namespace mirobridge {
namespace {

/// Reflects one coordinate that has just crossed a wall at ±`limit`.
void bounce(double before, double& position, double& velocity, double limit, double kept) {
    // A ball that was measured beyond the wall turns where it is.
    limit = std::max(limit, std::abs(before));
    if (std::abs(position) <= limit) return;
    position = std::copysign(limit - (std::abs(position) - limit) * kept, position);
    velocity *= -kept;
}

}  // namespace

BallState rolled(BallState ball, const BallModel& model, Seconds duration) {
    const double speed = length(ball.velocity);
    if (speed == 0) return ball;
    const double time = std::min(duration.count(), speed / model.deceleration);
    const Vec2 later = ball.velocity * std::max(0.0, 1 - model.deceleration * duration.count() / speed);
    ball.position += (ball.velocity + later) * (time / 2);
    ball.velocity = later;
    return ball;
}

BallState predict_ball(const BallState& ball, const BallModel& model, const Field& field, Seconds duration) {
    constexpr Seconds longest_step{0.1};
    BallState now = ball;
    for (; duration > Seconds(0); duration -= longest_step) {
        const Vec2 before = now.position;
        now = rolled(now, model, std::min(duration, longest_step));
        const bool in_goal = std::abs(before.x) > field.half_length();
        const bool facing_goal = std::abs(now.position.y) < field.goal.width / 2;
        const double side = in_goal ? field.goal.width / 2 : field.half_width();
        const double end = field.half_length() + (facing_goal ? field.goal.depth : 0);
        bounce(before.y, now.position.y, now.velocity.y, side - field.ball_radius, model.wall_bounce);
        bounce(before.x, now.position.x, now.velocity.x, end - field.ball_radius, facing_goal ? 0 : model.wall_bounce);
    }
    return now;
}

}  // namespace mirobridge
