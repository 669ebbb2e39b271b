#include "core/strategy/analysis/ball_path.hpp"

namespace mirobridge {

BallPath::BallPath(const BallState& ball, const BallModel& model, const Field& field) : model_(model) {
    states_[0] = ball;
    for (std::size_t i = 1; i < states_.size(); ++i) {
        const BallState& last = states_[i - 1];
        states_[i] = last.velocity == Vec2{} && last.is_rolling() ? last : predict_ball(last, model, field, step);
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
