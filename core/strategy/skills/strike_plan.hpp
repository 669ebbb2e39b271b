#pragma once

#include "core/strategy/motion/approach.hpp"
#include "core/strategy/motion/navigation.hpp"

namespace mirobridge {

/// What is to become of the ball.
struct Aim {
    Vec2 target;
    double tolerance = 0;     ///< rad by which it may miss, if that is quicker
    double ball_speed = 1e3;  ///< m/s at most
};

/// When, where and how a robot meets the ball.
struct StrikePlan {
    Seconds time{};
    Seconds spare{};  ///< how much sooner it could be there
    BallState ball;
    Vec2 face;  ///< the way that its face points as they meet
    Approach approach;
    double speed_limit = 0;  ///< m/s as they meet
    Seconds cost{};          ///< `time`, and more for an awkward swing
};

/// The ball's velocity when it rolls again, after a face that moves along the unit vector `face` at `speed` has met it.
Vec2 rebound_from_face(const BallModel& model, Vec2 ball_velocity, Vec2 face, double speed);

/// The way that a face at `speed` has to point, so that a moving ball leaves along the unit vector `direction`.
Vec2 face_to_send(const BallModel& model, Vec2 ball_velocity, Vec2 direction, double speed);

/// The best moment of the ball's path at which to strike it. None if it cannot be reached where that is allowed.
std::optional<StrikePlan> plan_strike(const Field& field, const Runner& runner, const BallPath& path, const Aim& aim,
                                      const KeepOut& keep_out, const Technique& technique);

/// This cycle's step of a plan.
WheelSpeeds follow_plan(const Situation& situation, const Player& player, const StrikePlan& plan, KeepOut keep_out,
                        const Technique& technique);

}  // namespace mirobridge
