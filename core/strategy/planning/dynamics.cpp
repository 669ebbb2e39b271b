#include "core/strategy/planning/dynamics.hpp"

namespace mirobridge::planning {
namespace {

/// The share of the grip that a controller uses, which it gives to a curve at most.
constexpr double cornering_share = 0.87;
/// The grip of a skidding tyre, over the grip that a controller uses.
constexpr double skidding = 1.25;
constexpr double chassis_friction = 0.4;  ///< on walls and robots

double within(double value, double size) {
    return std::min(std::max(value, -size), size);
}

}  // namespace

Dynamics::Dynamics(const Field& field, const BallModel& ball, const Limits& limits, const ObstacleMap* obstacles)
    : model_(ball),
      limits_(limits),
      obstacles_(obstacles),
      half_size_(field.half_size()),
      corner_(field.corner),
      post_(field.goal.width / 2),
      goal_depth_(field.goal.depth),
      half_robot_(field.robot_size / 2),
      ball_radius_(field.ball_radius),
      per_inertia_(6 / (field.robot_size * field.robot_size)) {}

void Dynamics::drive(RigidBody& robot, Twist wanted, double step) const {
    const double speed = dot(robot.velocity, robot.axis);
    // As the controller: turning comes before speed, unless the robot is far too fast for its turn.
    const double braking = std::clamp(2 * (speed - wanted.speed) * std::copysign(1.0, speed), 0.0, 1.0);
    const double cornering = limits_.cornering * (1 - braking / 2);
    if (std::abs(speed * wanted.spin) > cornering) wanted.spin = std::copysign(cornering / speed, wanted.spin);

    const double rate = 1 / std::max(step, limits_.response + 0.3 * step);
    const double turning = within((wanted.spin - robot.spin) * rate, limits_.spin_acceleration);
    const double side_share = speed * robot.spin * (cornering_share / limits_.cornering);
    const double for_turning = limits_.braking * std::abs(turning) / limits_.spin_acceleration;
    const double spare =
        std::max(0.0, limits_.braking * std::sqrt(std::max(0.0, 1 - side_share * side_share)) - for_turning);
    // Weak motors cannot even hold its speed in a hard turn.
    const double onward = std::copysign(1.0, std::abs(speed) > 0.02 ? speed : wanted.speed);
    const double powered = std::max(limits_.hardest_acceleration - for_turning, -std::abs(speed) / step);
    double gain = onward * std::min(within(onward * (wanted.speed - speed) * rate, spare), powered);
    // Nor can they speed it up the other way as hard as it braked.
    const double stopping = std::abs(speed) / step;
    if (-onward * gain > stopping) gain = -onward * std::min(-onward * gain, stopping + std::max(0.0, powered));

    const double sliding = cross(robot.axis, robot.velocity);
    const double still_sliding = sliding - within(sliding, limits_.cornering * (skidding / cornering_share) * step);
    robot.axis = turned(robot.axis, (robot.spin + turning * step / 2) * step);
    robot.spin += turning * step;
    const Vec2 velocity = robot.axis * (speed + gain * step) + left_of(robot.axis) * still_sliding;
    robot.position += (robot.velocity + velocity) * (step / 2);
    robot.velocity = velocity;
}

/// Exact only within `reach` of a wall.
Clearance Dynamics::from_walls(Vec2 point, double reach) const {
    Clearance nearest = clearance_from_walls(half_size_, corner_, point);
    if (nearest.distance < reach && nearest.away.y == 0 && std::abs(point.y) < post_) {
        // Before the goal, or in it.
        const Vec2 post{std::copysign(half_size_.x, point.x), std::copysign(post_, point.y)};
        nearest = nearest.distance > 0 ? Clearance{distance(point, post), unit(point - post)}
                                       : clearance_from_walls({half_size_.x + goal_depth_, post_}, 0, point);
    } else if (nearest.distance < 0 && std::abs(point.y) - post_ < -nearest.distance) {
        // Just inside the goal's side wall.
        nearest = {post_ - std::abs(point.y), {0, -std::copysign(1.0, point.y)}};
    }
    if (obstacles_ == nullptr) return nearest;
    const Clearance obstacle = obstacles_->clearance_from_obstacles(point);
    return obstacle.distance < nearest.distance ? obstacle : nearest;
}

double Dynamics::confine(RigidBody& robot) const {
    const double diagonal = half_robot_ * std::numbers::sqrt2;
    const auto [room, normal] = from_walls(robot.position, diagonal);
    if (room > diagonal) return 0;
    const Vec2 local{dot(normal, robot.axis), cross(robot.axis, normal)};
    const double depth = half_robot_ * (std::abs(local.x) + std::abs(local.y)) - room;
    if (depth <= 0) return 0;
    robot.position += normal * depth;

    // A side that is nearly flat on the wall touches with its middle.
    constexpr double flat = 0.08;
    const Vec2 arm =
        (robot.axis * within(local.x / flat, 1) + left_of(robot.axis) * within(local.y / flat, 1)) * -half_robot_;
    const double lever = cross(arm, normal);
    const double closing = -dot(robot.velocity, normal) - robot.spin * lever;
    if (closing <= 0) return 0;
    const double impulse = closing / (1 + lever * lever * per_inertia_);
    const double rubbing = within(cross(normal, robot.velocity), chassis_friction * impulse);
    robot.velocity += normal * impulse - left_of(normal) * rubbing;
    robot.spin += lever * impulse * per_inertia_;
    return impulse;
}

double Dynamics::collide(RigidBody& one, RigidBody& other, double step) const {
    const Vec2 apart = one.position - other.position;
    if (dot(apart, apart) > 8 * half_robot_ * half_robot_) return 0;
    // The separating axis test, for two equal squares.
    const double touching =
        half_robot_ * (1 + std::abs(dot(one.axis, other.axis)) + std::abs(cross(one.axis, other.axis)));
    Vec2 normal;
    double span = 0;
    for (const Vec2 axis : {one.axis, left_of(one.axis), other.axis, left_of(other.axis)}) {
        if (std::abs(dot(apart, axis)) <= span) continue;
        span = std::abs(dot(apart, axis));
        normal = axis * std::copysign(1.0, dot(apart, axis));
    }
    if (span >= touching) return 0;
    const Vec2 relative = other.velocity - one.velocity;
    const double closing = std::max(0.0, dot(relative, normal));
    const Vec2 impulse =
        normal * closing + left_of(normal) * within(cross(normal, relative) / 2, chassis_friction * closing);
    // Its motors push, and the other's tyres hold.
    const double own_share = limits_.braking / (limits_.braking + limits_.hardest_acceleration);
    // The camera may show them overlapping, so no more is undone than a step can have added.
    const double depth = std::min(touching - span, (closing + std::abs(one.spin) * half_robot_ / 2) * step);
    one.position += normal * (own_share * depth);
    one.velocity += impulse * own_share;
    other.position -= normal * ((1 - own_share) * depth);
    other.velocity -= impulse * (1 - own_share);
    return closing;
}

void Dynamics::roll(BallState& ball, double step) const {
    if (!ball.is_rolling()) {
        ball = rolled(ball, model_, Seconds(step));
        return;
    }
    const double kept = std::max(0.0, 1 - (model_.deceleration / (length(ball.velocity) + 1e-9) + model_.drag) * step);
    ball.position += ball.velocity * ((1 + kept) * step / 2);
    ball.velocity = ball.velocity * kept;
}

bool Dynamics::confine(BallState& ball) const {
    const auto [room, normal] = from_walls(ball.position, ball_radius_);
    const double depth = ball_radius_ - room;
    if (depth <= 0) return false;
    const Vec2 before = ball.velocity;
    ball = off_wall(ball, normal, model_);
    // It met the wall part of the way through the step.
    const double closing = -dot(before, normal);
    ball.position += closing > 0.1 ? (ball.velocity - before) * (depth / closing) : normal * depth;
    return true;
}

Clearance Dynamics::clearance(const RigidBody& robot, Vec2 ball) const {
    const Vec2 offset = ball - robot.position;
    const Vec2 local{dot(offset, robot.axis), cross(robot.axis, offset)};
    const Vec2 beyond{std::abs(local.x) - half_robot_, std::abs(local.y) - half_robot_};
    const Vec2 ahead = robot.axis * std::copysign(1.0, local.x);
    const Vec2 abeam = left_of(robot.axis) * std::copysign(1.0, local.y);
    if (beyond.x > 0 && beyond.y > 0) {
        const double span = length(beyond);
        return {span - ball_radius_, (ahead * beyond.x + abeam * beyond.y) * (1 / span)};
    }
    return beyond.x > beyond.y ? Clearance{beyond.x - ball_radius_, ahead} : Clearance{beyond.y - ball_radius_, abeam};
}

Touch Dynamics::collide(RigidBody& robot, BallState& ball) const {
    const auto [gap, normal] = clearance(robot, ball.position);
    if (gap > 0) return Touch::none;
    ball.position -= normal * gap;
    const Vec2 arm = ball.position - normal * ball_radius_ - robot.position;
    const double by_mass = model_.mass / model_.robot_mass;
    const double lever = cross(arm, normal);
    const Vec2 before = ball.velocity;
    ball = struck(ball,
                  {raised(normal, 0), raised(robot.velocity + left_of(arm) * robot.spin, 0), model_.robot_bounce,
                   model_.robot_friction, by_mass * (1 + per_inertia_ * lever * lever)},
                  model_);
    const Vec2 gain = ball.velocity - before;
    robot.velocity -= gain * by_mass;
    robot.spin -= cross(arm, gain) * by_mass * per_inertia_;
    return std::abs(dot(normal, robot.axis) * cross(normal, robot.axis)) > 0.05 ? Touch::corner : Touch::face;
}

void Dynamics::hold_off(RigidBody& robot, const BallState& ball) const {
    const auto [gap, normal] = clearance(robot, ball.position);
    if (gap > -0.001) return;
    robot.position += normal * gap;
    robot.velocity -= normal * (std::max(0.0, dot(robot.velocity - ball.velocity, normal)) / 2);
}

}  // namespace mirobridge::planning
