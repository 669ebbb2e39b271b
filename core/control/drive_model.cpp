#include "core/control/drive_model.hpp"

namespace mirobridge {
namespace {

/// Slower than this, static friction can take hold.
constexpr double resting_speed = 0.004;

struct WheelDrive {
    double acceleration = 0;  ///< m/s², if the other wheel did the same
    bool held = false;
};

WheelDrive drive_of(const WheelModel& wheel, double speed, double throttle, double grip) {
    const bool resting = std::abs(speed) < resting_speed;
    if (resting && !wheel.breaks_away(throttle)) return {.held = true};
    const double friction = std::copysign(wheel.friction, resting ? throttle : speed);
    return {std::clamp((wheel.effort_at(throttle) - friction - speed) / wheel.lag.count(), -grip, grip)};
}

/// Friction stops a wheel; it does not reverse it.
double settle(const WheelModel& wheel, double before, double after, double throttle) {
    return before * after < 0 && !wheel.breaks_away(throttle) ? 0 : after;
}

}  // namespace

SpeedCurve SpeedCurve::straight(double top_speed) {
    SpeedCurve curve;
    for (std::size_t i = 0; i <= intervals; ++i) curve.efforts[i] = top_speed * static_cast<double>(i) / intervals;
    return curve;
}

double SpeedCurve::effort_at(double throttle) const {
    const double place = std::clamp(throttle, 0.0, 1.0) * intervals;
    const std::size_t below = std::min(static_cast<std::size_t>(place), intervals - 1);
    return efforts[below] + (efforts[below + 1] - efforts[below]) * (place - static_cast<double>(below));
}

double SpeedCurve::throttle_for(double effort) const {
    if (effort <= efforts[0]) return 0;
    for (std::size_t i = 0; i < intervals; ++i) {
        if (effort > efforts[i + 1]) continue;
        return (static_cast<double>(i) + (effort - efforts[i]) / (efforts[i + 1] - efforts[i])) / intervals;
    }
    return 1;
}

double WheelModel::effort_at(double throttle) const {
    const SpeedCurve& curve = throttle < 0 ? backward : forward;
    return std::copysign(strength * curve.effort_at(std::abs(throttle) - extra_dead_zone), throttle);
}

double WheelModel::throttle_for(double effort) const {
    if (effort == 0) return 0;
    const SpeedCurve& curve = effort < 0 ? backward : forward;
    return std::copysign(std::min(1.0, curve.throttle_for(std::abs(effort) / strength) + extra_dead_zone), effort);
}

double WheelModel::steady_speed(double throttle) const {
    return std::copysign(std::max(0.0, std::abs(effort_at(throttle)) - friction), throttle);
}

double WheelModel::breakaway(double direction) const {
    return (direction < 0 ? backward : forward).breakaway + extra_breakaway;
}

bool WheelModel::breaks_away(double throttle) const {
    return std::abs(throttle) > breakaway(throttle) && steady_speed(throttle) != 0;
}

double DriveModel::top_speed() const {
    return std::min({left.steady_speed(top_throttle), -left.steady_speed(-top_throttle),
                     right.steady_speed(top_throttle), -right.steady_speed(-top_throttle)});
}

WheelSpeeds wheel_speeds(double speed, double spin, double track) {
    return {speed - spin * track / 2, speed + spin * track / 2};
}

WheelSpeeds wheel_speeds(const Motion& motion, double track) {
    return wheel_speeds(motion.speed(), motion.spin, track);
}

WheelSpeeds swing_of(const DriveModel& model, WheelSpeeds speeds) {
    // Beyond its grip a robot slides, and the tyres no longer hold the weight on its curve.
    const double spin = (speeds.right - speeds.left) / model.track;
    const double cornering = std::clamp(spin * (speeds.left + speeds.right) / 2, -model.grip, model.grip);
    const double ahead = std::clamp(model.balance * spin * spin, -model.grip, model.grip);
    const double against_turn = 2 * model.balance * cornering / model.track;
    return {ahead + against_turn, ahead - against_turn};
}

WheelSpeeds accelerated(const DriveModel& model, WheelSpeeds speeds, Throttle throttle, Seconds step) {
    WheelDrive left = drive_of(model.left, speeds.left, throttle.left, model.grip);
    WheelDrive right = drive_of(model.right, speeds.right, throttle.right, model.grip);
    const WheelSpeeds swing = swing_of(model, speeds);
    left.acceleration += swing.left;
    right.acceleration += swing.right;

    // The trapezoidal rule, so that the result hardly depends on the step.
    const double half_step = step / (model.left.lag + model.right.lag);
    const double straight = step.count() / (1 + half_step);
    const double turning = step.count() * model.agility / (1 + model.agility * half_step);
    const double own = (straight + turning) / 2;
    const double across = (straight - turning) / 2;
    const double pivoting = own - across * across / own;

    WheelSpeeds next;
    if (!left.held) {
        next.left = speeds.left +
                    (right.held ? pivoting * left.acceleration : own * left.acceleration + across * right.acceleration);
    }
    if (!right.held) {
        next.right = speeds.right + (left.held ? pivoting * right.acceleration
                                               : own * right.acceleration + across * left.acceleration);
    }
    return {settle(model.left, speeds.left, next.left, throttle.left),
            settle(model.right, speeds.right, next.right, throttle.right)};
}

Motion driven(const DriveModel& model, const Motion& motion, Throttle throttle, Seconds step) {
    const double dt = step.count();
    const Vec2 ahead = motion.pose.heading.direction();
    const WheelSpeeds wheels =
        accelerated(model, wheel_speeds(dot(motion.velocity, ahead), motion.spin, model.track), throttle, step);
    const double speed = (wheels.left + wheels.right) / 2;
    const double spin = (wheels.right - wheels.left) / model.track;
    const double turn = (motion.spin + spin) / 2 * dt;

    // The tyres bend the path with the body for as long as they can, and beyond that it slides.
    const double sliding = cross(ahead, motion.velocity) - speed * turn;
    const double creeping = -model.side_slip * speed * spin;
    const double sideways = sliding + std::clamp(creeping - sliding, -model.grip * dt, model.grip * dt);

    const Angle heading = motion.pose.heading + Angle::from_radians(turn);
    const Vec2 velocity = rotated({speed, sideways}, heading);
    return {{motion.pose.position + (motion.velocity + velocity) * (dt / 2), heading}, velocity, spin};
}

}  // namespace mirobridge
