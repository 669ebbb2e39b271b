#pragma once

#include "core/control/limits.hpp"
#include "core/strategy/planning/option.hpp"
#include "core/world/field.hpp"
#include "core/world/world.hpp"

namespace mirobridge::planning {

/// A robot's motion, with its heading as a unit vector so that a rollout needs no trigonometry.
struct RigidBody {
    Vec2 position;
    Vec2 axis{1, 0};
    Vec2 velocity;
    double spin = 0;  ///< rad/s
};

inline RigidBody body_of(const Motion& motion) {
    return {motion.pose.position, motion.pose.heading.direction(), motion.velocity, motion.spin};
}

/// `axis`, turned by up to about a radian.
inline Vec2 turned(Vec2 axis, double turn) {
    // This rational form keeps the length exactly.
    const double tangent = turn * (0.5 + turn * turn * (1.0 / 24));
    return (axis * (1 - tangent * tangent) + left_of(axis) * (2 * tangent)) * (1 / (1 + tangent * tangent));
}

/// The speed that a robot has after a usual run, of half a metre. Many never reach their top speed on a field.
inline double running_speed(const Limits& limits) {
    return std::min(limits.speed, std::sqrt(limits.acceleration));
}

/// The feedback law that carries out an option.
class Steering {
public:
    Steering(const Field& field, const Limits& limits);

    /// `meeting_place` is where the ball will be at the option's `meeting`, if nobody touches it.
    Twist twist_for(const Option& option, Seconds now, const RigidBody& robot, const BallState& ball,
                    Vec2 meeting_place) const;

private:
    /// Where to head, and how far off the place is at which that has to be achieved.
    struct Course {
        Vec2 direction;
        double range = 0;  ///< m
        double speed = 0;  ///< m/s
        double sweep = 0;  ///< rad/s at which `direction` turns
    };

    Course course_to_ball(const Option& option, Seconds now, const RigidBody& robot, const BallState& ball,
                          Vec2 meeting_place) const;
    double stopping_speed(double gap) const;
    Twist align_with(Vec2 direction, const RigidBody& robot) const;
    Twist stand_at(Vec2 place, const RigidBody& robot, Vec2 facing) const;
    Twist slide_to(Vec2 place, const RigidBody& robot) const;
    Twist follow(const Course& course, const RigidBody& robot) const;
    Twist braked_for_walls(Twist twist, const RigidBody& robot) const;

    Limits limits_;
    Vec2 half_size_;
    double post_;
    double goal_depth_;
    double half_robot_;
    double touching_;
    double grip_;
    double running_speed_;
    double top_spin_;
    double turn_gain_;
};

}  // namespace mirobridge::planning
