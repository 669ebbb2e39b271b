#pragma once

#include "core/strategy/planning/steering.hpp"
#include "core/world/ball_model.hpp"
#include "core/world/obstacle_map.hpp"

namespace mirobridge::planning {

/// What part of a robot met the ball.
enum class Touch { none, face, corner };

/// The lab's robot, ball and contact models, in steps that are long enough to plan with.
class Dynamics {
public:
    /// `obstacles` may be null, and otherwise has to outlive it.
    Dynamics(const Field& field, const BallModel& ball, const Limits& limits, const ObstacleMap* obstacles);

    const Limits& limits() const { return limits_; }

    /// Moves the robot as its controller would for `wanted`, within its limits.
    void drive(RigidBody& robot, Twist wanted, double step) const;
    /// Stops the robot at the walls. Returns the speed with which it met one.
    double confine(RigidBody& robot) const;
    /// Returns the speed with which the two robots met. Neither turns the other.
    double collide(RigidBody& one, RigidBody& other, double step) const;

    void roll(BallState& ball, double step) const;
    /// Rebounds the ball from the walls. Returns whether it touched one.
    bool confine(BallState& ball) const;
    /// From the robot's box to the ball's rim; negative where they overlap.
    double gap(const RigidBody& robot, Vec2 ball) const { return clearance(robot, ball).distance; }
    Touch collide(RigidBody& robot, BallState& ball) const;
    /// Keeps the robot off a ball that cannot give way.
    void hold_off(RigidBody& robot, const BallState& ball) const;

private:
    Clearance clearance(const RigidBody& robot, Vec2 ball) const;
    Clearance from_walls(Vec2 point, double reach) const;

    BallModel model_;
    Limits limits_;
    const ObstacleMap* obstacles_;
    Vec2 half_size_;
    double corner_;
    double post_;
    double goal_depth_;
    double half_robot_;
    double ball_radius_;
    double per_inertia_;  ///< 1/m², of a uniform box of unit mass
};

}  // namespace mirobridge::planning
