#pragma once

#include <span>
#include <vector>

#include "core/world/ball_model.hpp"
#include "core/world/obstacle_map.hpp"

namespace mirobridge::sim {

/// A robot as the ball meets it during one step.
struct MovingBox {
    Pose from;
    Pose to;
    Vec2 half_size;
    double radius = 0;  ///< m from its centre to a corner

    // Set by the ball.
    bool touched = false;
    double overlap = -1;  ///< m that is left because the ball cannot give way; negative for a gap
    Vec2 toward_ball;
};

/// A leg as the ball meets it during one step. A kick slows it.
struct MovingLeg {
    std::size_t robot = 0;
    Leg leg;
    double angle = 0;  ///< rad, at the start of the step
    double rate = 0;   ///< rad/s
};

/// The golf ball. It never moves further at once than the gap around it, so no speed takes it through anything.
/// Walls and obstacles reach as high as it flies.
class Ball {
public:
    /// `obstacles` may be null, and otherwise has to outlive it.
    Ball(const Field& field, BallModel model, const ObstacleMap* obstacles = nullptr);

    const BallState& state() const { return state_; }
    void place(const BallState& state);
    void step(Seconds duration, std::span<MovingBox> robots, std::span<MovingLeg> legs = {});

private:
    struct Gap {
        double width;   ///< m; negative where they overlap
        Vec2 normal;    ///< toward the ball
        double up = 0;  ///< the normal's vertical part
    };

    Gap gap_to_walls() const;
    Gap gap_to_robot(const MovingBox& robot, const Pose& pose) const;
    /// Resolves every contact `share` of the way through the step, and returns the gap that is left around the ball.
    double touch(std::span<MovingBox> robots, double share, Seconds duration);
    /// The same for one leg.
    double meet_foot(MovingLeg& leg, MovingBox& robot, double share, Seconds duration);
    void rebound(const Gap& gap, Vec2 surface_velocity, double restitution);

    Field field_;
    BallModel model_;
    const ObstacleMap* obstacles_;
    std::vector<Segment> quarter_walls_;  ///< those that reach into +x, +y; the rest mirror them
    BallState state_;
};

}  // namespace mirobridge::sim
