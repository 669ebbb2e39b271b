#pragma once

#include <array>
#include <optional>
#include <span>

#include "core/strategy/strategy.hpp"

namespace mirobridge {

/// Where the ball goes if nobody touches it: it slides, rolls and rebounds from walls and obstacles.
class BallPath {
public:
    static constexpr Seconds step{0.05};
    static constexpr int steps = 48;
    static constexpr Seconds horizon = steps * step;

    BallPath(const BallState& ball, const BallModel& model, const Field& field, std::span<const Shape> obstacles = {});

    const BallModel& model() const { return model_; }
    const BallState& now() const { return states_.front(); }
    const BallState& after_steps(int count) const { return states_[static_cast<std::size_t>(count)]; }
    /// Beyond the horizon it stays where it was last predicted.
    BallState after(Seconds time) const;

    /// When it next crosses the line at `x` toward -x.
    std::optional<Seconds> crossing(double x) const;

private:
    BallModel model_;
    std::array<BallState, steps + 1> states_;
};

/// Of a situation's ball, which has to be known.
BallPath ball_path_in(const Situation& situation);

}  // namespace mirobridge
