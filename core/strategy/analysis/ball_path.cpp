#include "core/strategy/analysis/ball_path.hpp"

namespace mirobridge {
namespace {

/// It never goes further at once than the gap to the nearest obstacle, so no speed takes it through one.
BallState predict_among(BallState ball, const BallModel& model, const Field& field, std::span<const Shape> obstacles,
                        Seconds left) {
    constexpr double least_advance = 0.002;  // m
    while (left > Seconds(0)) {
        double gap = 1e3;
        for (const Shape& obstacle : obstacles) {
            const auto [room, away] = clearance_from(obstacle, ball.position);
            gap = std::min(gap, room - field.ball_radius);
            if (room > field.ball_radius) continue;
            ball.position += away * (field.ball_radius - room);
            ball = off_wall(ball, away, model);
        }
        const double speed = length(ball.velocity) + length(ball.slip) + 1e-3;
        const Seconds part = std::min(left, Seconds(std::max(gap, least_advance) / speed));
        ball = predict_ball(ball, model, field, part);
        left -= part;
    }
    return ball;
}

}  // namespace

BallPath ball_path_in(const Situation& situation) {
    return {*situation.ball, situation.ball_model, situation.field,
            situation.scene ? std::span(situation.scene->obstacles) : std::span<const Shape>{}};
}

BallPath::BallPath(const BallState& ball, const BallModel& model, const Field& field, std::span<const Shape> obstacles)
    : model_(model) {
    states_[0] = ball;
    for (std::size_t i = 1; i < states_.size(); ++i) {
        const BallState& last = states_[i - 1];
        if (last.velocity == Vec2{} && last.is_rolling()) {
            states_[i] = last;
        } else {
            states_[i] = obstacles.empty() ? predict_ball(last, model, field, step)
                                           : predict_among(last, model, field, obstacles, step);
        }
    }
}

BallState BallPath::after(Seconds time) const {
    const double place = std::clamp(time / step, 0.0, double{steps});
    const int before = std::min(static_cast<int>(place), steps - 1);
    const double share = place - before;
    const BallState& from = after_steps(before);
    const BallState& to = after_steps(before + 1);
    return {from.position + (to.position - from.position) * share, share < 0.5 ? from.velocity : to.velocity};
}

std::optional<Seconds> BallPath::crossing(double x) const {
    for (int i = 0; i < steps; ++i) {
        const double from = after_steps(i).position.x;
        const double to = after_steps(i + 1).position.x;
        if (from > x && to <= x) return (i + (from - x) / (from - to)) * step;
    }
    return std::nullopt;
}

}  // namespace mirobridge
