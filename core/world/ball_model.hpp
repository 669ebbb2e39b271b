#pragma once

#include "core/world/field.hpp"
#include "core/world/world.hpp"

namespace mirobridge {

/// How the ball rolls on this floor. Found by `calibrate ball`.
struct BallModel {
    double deceleration = 0.25;  ///< m/s²
    double wall_bounce = 0.6;    ///< the share of its speed into a wall that it keeps
};

/// The ball after rolling freely for `duration`, with nothing in its way.
BallState rolled(BallState ball, const BallModel& model, Seconds duration);

/// The same, but bouncing off the side walls and the end walls beside the goals, and dying in a goal.
BallState predict_ball(const BallState& ball, const BallModel& model, const Field& field, Seconds duration);

}  // namespace mirobridge
