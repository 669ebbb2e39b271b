#include "core/strategy/planning/steering.hpp"

#include "core/strategy/actions.hpp"

namespace mirobridge::planning {
namespace {

// The steering gain is the lesser of two multiples: of a robot's `turn_gain`, and of the root of its spin acceleration.
constexpr double of_turn_gain = 1.6;
constexpr double of_spin_limit = 0.85;
constexpr double fastest_spin = 40;  ///< rad/s, which a camera can still follow

}  // namespace

Steering::Steering(const Field& field, const Limits& limits)
    : limits_(limits),
      half_size_(field.half_size()),
      post_(field.goal.width / 2),
      goal_depth_(field.goal.depth),
      half_robot_(field.robot_size / 2),
      touching_(field.robot_size / 2 + field.ball_radius),
      grip_(sure_grip(limits)),
      running_speed_(running_speed(limits)),
      top_spin_(std::min(2 * limits.speed / limits.track, fastest_spin)),
      turn_gain_(std::min(of_turn_gain * limits.turn_gain, of_spin_limit * std::sqrt(limits.spin_acceleration))) {}

Twist Steering::twist_for(const Option& option, Seconds now, const RigidBody& robot, const BallState& ball,
                          Vec2 meeting_place) const {
    if (now < option.opening_ends) return braked_for_walls(option.opening, robot);
    if (option.play == Play::block) return braked_for_walls(stand_at(option.target, robot, ball.position), robot);
    if (option.play == Play::keep) return braked_for_walls(slide_to(option.target, robot), robot);
    if (option.play == Play::spin) {
        const Vec2 to_ball = ball.position - robot.position;
        if (dot(to_ball, to_ball) < option.spin_range * option.spin_range)
            return {0, std::copysign(top_spin_, option.spin_range)};
    }
    return braked_for_walls(follow(course_to_ball(option, now, robot, ball, meeting_place), robot), robot);
}

/// A univector field: a tangent to the orbit, and then a spiral that meets the ball on the line to the target.
Steering::Course Steering::course_to_ball(const Option& option, Seconds now, const RigidBody& robot,
                                          const BallState& ball, Vec2 meeting_place) const {
    constexpr double longest_lead = 0.3;  // s
    const double gap = std::max(0.0, distance(ball.position, robot.position) - touching_);
    const double lead = std::min(longest_lead, gap / running_speed_ + limits_.response / 2);
    const double wait = (option.meeting - now).count();
    const Vec2 place = wait > lead ? meeting_place : ball.position + ball.velocity * lead;

    const Vec2 face = unit(option.target - place);
    const Vec2 way = place + left_of(face) * option.offset - robot.position;
    const double range = std::max(length(way), 1e-3);
    const double per_range = 1 / range;
    const Vec2 bearing = way * per_range;
    const double side = cross(face, bearing);
    // From 0 straight behind the ball to 2 straight ahead of it.
    const double astray = dot(face, bearing) > 0 ? std::abs(side) : 2 - std::abs(side);
    const double on_orbit = std::min(1.0, option.orbit * per_range);
    const double aside = std::min(option.curl * astray, on_orbit);
    Course course{bearing * std::sqrt(1 - aside * aside) + left_of(bearing) * std::copysign(aside, side), range};
    // Only a share of the spiral's turning is fed forward, since all of it would amplify noise.
    constexpr double fed_forward = 0.5;
    if (aside < on_orbit) course.sweep = fed_forward * (1 + option.curl) * cross(robot.velocity, bearing) * per_range;

    const double braking = 2 * grip_;
    const double bend = std::min(1.0, astray * astray + 1e-3);
    const double for_curve = option.pace * option.pace * limits_.cornering * option.orbit / bend +
                             braking * std::max(0.0, range - option.orbit);
    const double at_ball = option.power < 1 ? option.power * running_speed_ : limits_.speed;
    course.speed = std::sqrt(std::min(for_curve, at_ball * at_ball + braking * gap));
    if (wait > lead) {
        // One that is early holds back, so that it is still speeding up when it arrives.
        constexpr double launch = 0.3;  // half of the share of its acceleration that it plans on
        const double way_left = range - touching_ + astray * astray * (range / 3 + option.orbit / 2);
        const double timely = way_left / wait - launch * limits_.acceleration * (wait - longest_lead / 2);
        course.speed = std::clamp(timely, 0.0, course.speed);
    }
    return course;
}

double Steering::stopping_speed(double gap) const {
    // The braking curve is infinitely steep at its end, so the last stretch is proportional.
    return std::min(std::sqrt(2 * grip_ * gap), limits_.turn_gain * gap);
}

Twist Steering::align_with(Vec2 direction, const RigidBody& robot) const {
    constexpr double straight_enough = 0.08;  // rad; any less, and noise would keep the motors busy
    return std::abs(cross(robot.axis, direction)) < straight_enough ? Twist{} : follow({direction, 1}, robot);
}

Twist Steering::stand_at(Vec2 place, const RigidBody& robot, Vec2 facing) const {
    constexpr double near_enough = 0.015;  // m
    const Vec2 way = place - robot.position;
    const double gap = length(way);
    if (gap < near_enough) return align_with(unit(facing - robot.position), robot);
    return follow({way / gap, gap + half_robot_, stopping_speed(gap)}, robot);
}

/// Stays side-on to the field, and only leans toward its line as it slides.
Twist Steering::slide_to(Vec2 place, const RigidBody& robot) const {
    constexpr double near_enough = 0.006;  // m
    constexpr double lean_over = 0.12;     // m
    const Vec2 way = place - robot.position;
    if (std::abs(way.x) > 1.3 * half_robot_) return stand_at(place, robot, place + Vec2{0, 1});
    const double rearmost = robot.position.x - half_robot_ * (std::abs(robot.axis.x) + std::abs(robot.axis.y));
    const bool meets_post = rearmost < -half_size_.x && std::abs(place.y) > post_ - half_robot_ &&
                            way.y * robot.position.y > 0 && std::abs(robot.position.y) > post_ - 1.3 * half_robot_;
    if (meets_post) return follow({unit({1, std::copysign(1.0, way.y)}), 1, stopping_speed(half_robot_)}, robot);
    const double gap = std::abs(way.y) - near_enough;
    if (gap <= 0) return align_with({0, 1}, robot);
    const Vec2 direction{way.x * std::min(1.0, gap / half_robot_), std::copysign(lean_over, way.y)};
    return follow({unit(direction), 1, stopping_speed(gap)}, robot);
}

Twist Steering::follow(const Course& course, const RigidBody& robot) const {
    // The end that already leads is favoured, or a course abeam would make the robot dither.
    const double preference = std::clamp(0.6 * dot(robot.velocity, robot.axis), -0.3, 0.3);
    const double along = dot(robot.axis, course.direction);
    const double end = std::copysign(1.0, along + preference);
    const double sine = end * cross(robot.axis, course.direction);
    const double error = 3 * sine / (2 + end * along);  // within 5 % of the angle, up to a right angle
    const double spin = std::clamp(turn_gain_ * error + course.sweep, -top_spin_, top_spin_);

    constexpr double slowing = 0.45;  // of its speed, for each square radian off course
    double speed = std::min(course.speed * std::max(0.0, 1 - slowing * error * error),
                            limits_.speed - std::abs(spin) * limits_.track / 2);
    // No faster than it can take the arc that ends on its line within the range.
    const double turning_room = 0.4 * limits_.cornering * course.range;
    if (speed * speed * std::abs(sine) > turning_room) speed = std::sqrt(turning_room / std::abs(sine));
    return {end * speed, spin};
}

Twist Steering::braked_for_walls(Twist twist, const RigidBody& robot) const {
    constexpr double impact = 0.4;     // m/s into a wall, enough to play a ball that lies against it
    constexpr double reaction = 0.05;  // s before the wheels brake fully
    const Vec2 next = robot.position + robot.velocity * reaction;
    const auto brake_for = [&](double Vec2::*across, double wall) {
        const double closing = twist.speed * robot.axis.*across;
        const double left = std::max(0.0, wall - half_robot_ - std::copysign(1.0, closing) * next.*across);
        const double most_squared = impact * impact + 2 * grip_ * std::abs(robot.axis.*across) * left;
        if (closing * closing > most_squared) twist.speed *= std::sqrt(most_squared) / std::abs(closing);
    };
    const bool before_goal = std::abs(next.y) < post_ - half_robot_ / 2;
    brake_for(&Vec2::x, half_size_.x + (before_goal ? goal_depth_ : 0));
    brake_for(&Vec2::y, std::abs(next.x) > half_size_.x ? post_ : half_size_.y);
    return twist;
}

}  // namespace mirobridge::planning
