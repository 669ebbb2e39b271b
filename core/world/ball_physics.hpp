#pragma once

#include <span>
#include <vector>

#include "core/world/ball_model.hpp"
#include "core/world/obstacle_map.hpp"

namespace mirobridge {

/// A robot's body: a box that its axle carries.
struct Chassis {
    Vec2 half_size;
    Vec2 centre;      ///< m ahead and to the left of the axle's middle
    double mass = 0;  ///< kg; zero for one that nothing can push

    /// m from the axle's middle to its furthest corner.
    double radius() const { return length(half_size + Vec2{std::abs(centre.x), std::abs(centre.y)}); }
    /// kg m², of a uniform box.
    double inertia() const { return mass * dot(half_size, half_size) / 3; }
};

/// The field's usual square robot.
inline Chassis typical_chassis(const Field& field, double mass) {
    return {Vec2{field.robot_size, field.robot_size} / 2, {}, mass};
}

/// A robot as the ball meets it during one step.
struct MovingBox {
    explicit MovingBox(const Chassis& body) : chassis(body), radius(body.radius()) {}

    Chassis chassis;
    double radius;
    Pose from;
    Vec2 move;
    double turn = 0;  ///< rad

    /// What the ball did to it in the step.
    struct Outcome {
        bool touched = false;
        Vec2 recoil;             ///< m/s that it gained
        double recoil_spin = 0;  ///< rad/s
        Vec2 shift;              ///< m by which that has moved it, at the end of the step
        double shift_turn = 0;   ///< rad
        double overlap = -1;     ///< m that is left because the ball cannot give way; negative for a gap
        Vec2 toward_ball;
    } outcome;
};

/// A leg as the ball meets it during one step. A kick slows it.
struct MovingLeg {
    std::size_t robot = 0;
    Leg leg;
    double angle = 0;  ///< rad, at the start of the step
    double rate = 0;   ///< rad/s
};

/// The ball among walls, obstacles and robots, for the simulator and for the prediction over the delay. It never moves
/// further at once than the gap around it, so no speed takes it through anything. Walls and obstacles reach as high
/// as it flies.
class BallPhysics {
public:
    /// `obstacles` may be null, and otherwise has to outlive it.
    BallPhysics(const Field& field, BallModel model, const ObstacleMap* obstacles = nullptr);

    const BallState& state() const { return state_; }
    void place(const BallState& state);
    void step(Seconds duration, std::span<MovingBox> robots, std::span<MovingLeg> legs = {});

private:
    struct Gap {
        double width;   ///< m; negative where they overlap
        Vec2 normal;    ///< toward the ball
        double up = 0;  ///< the normal's vertical part
    };

    struct Contact {
        MovingBox* robot;  ///< null for a wall
        Gap gap;
        Vec2 arm;  ///< from the robot's axle
    };

    /// Lists the robots that the ball can meet in the step, and returns the furthest that any part of them moves.
    double find_near(std::span<MovingBox> robots, Seconds duration);
    Gap gap_to_walls() const;
    Gap gap_to_robot(const MovingBox& robot, const Pose& pose) const;
    /// Resolves every contact `share` of the way through the step, and returns the gap that is left around the ball.
    double touch(double share, Seconds duration);
    /// The same for one robot, and for one leg.
    double meet_robot(MovingBox& robot, double share, Seconds duration);
    double meet_foot(MovingLeg& leg, MovingBox& robot, double share, Seconds duration);
    /// Returns the speed that the ball gains.
    double collide(const Contact& contact, double share, Seconds duration);
    /// A light ball between two heavy things passes their momentum on by many impacts, in no time.
    void resolve_pinch(double share, Seconds duration);
    void push_out(const Gap& gap);

    Field field_;
    BallModel model_;
    const ObstacleMap* obstacles_;
    std::vector<Segment> quarter_walls_;  ///< those that reach into +x, +y; the rest mirror them
    BallState state_;
    std::vector<MovingBox*> near_;
    std::vector<Contact> contacts_;  ///< of the moment that is being resolved
};

}  // namespace mirobridge
