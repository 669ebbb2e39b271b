#include "core/control/drive_model.hpp"

#include "core/world/ball_model.hpp"

namespace mirobridge {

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

double DriveModel::top_speed() const {
    const auto top_of = [&](const WheelModel& wheel, double direction) {
        const double throttle = direction * top_throttle;
        return speed_loop ? std::min(direction * wheel.effort_at(throttle), speed_loop->free_speed)
                          : direction * wheel.steady_speed(throttle);
    };
    return std::min({top_of(left, 1), top_of(left, -1), top_of(right, 1), top_of(right, -1)});
}

WheelSpeeds wheel_speeds(double speed, double spin, double track) {
    return {speed - spin * track / 2, speed + spin * track / 2};
}

WheelSpeeds wheel_speeds(const Motion& motion, double track) {
    return wheel_speeds(motion.speed(), motion.spin, track);
}

WheelSpeeds body_forces(const DriveModel& model, WheelSpeeds speeds, double acceleration) {
    const bool leans = model.skid_friction != 0 || model.skid_scrub != 0 || model.load_transfer != 0;
    if (!leans && model.balance == 0 && model.scrub == 0 && model.curve_drag == 0 && model.understeer == 0) return {};
    const double speed = (speeds.left + speeds.right) / 2;
    const double turning = (speeds.right - speeds.left) / 2;
    const double per_half_track = 2 / model.track;
    const double spin = turning * per_half_track;
    // Beyond its grip a robot slides, and the tyres no longer hold the weight on its curve.
    const double cornering = std::clamp(spin * speed, -model.grip, model.grip);
    double ahead =
        std::clamp(model.balance * spin * spin, -model.grip, model.grip) - model.curve_drag * spin * cornering;
    double against_turn = cornering * (model.balance * per_half_track - model.load_transfer * acceleration);
    against_turn += model.understeer * (speed < 0 ? -cornering : cornering);
    constexpr double least_turning = 0.003;  // m/s, over which the scrub changes its sign
    against_turn += model.scrub * turning / (std::abs(turning) + least_turning);
    // A skid that resists the curve steers like a tyre: a leading one widens it, and a trailing one tightens it.
    constexpr double gravity_per_height = gravity / 0.018;  // of a typical centre of mass
    constexpr double least_cornering = 0.08;                // m/s²
    const double lean = model.balance * gravity_per_height - acceleration;
    against_turn += model.skid_scrub * lean * cornering / (std::abs(cornering) + least_cornering);
    if (model.skid_friction != 0) {
        // A skid is about as far from the centre as a wheel, and its friction opposes the way that it slides.
        constexpr double creep = 0.01;  // m/s
        const double drag =
            model.skid_friction * std::abs(acceleration) / std::sqrt(speed * speed + turning * turning + creep * creep);
        ahead -= drag * speed;
        against_turn += drag * turning;
    }
    return {ahead + against_turn, ahead - against_turn};
}

SpeedLoopState settled_at(const DriveModel& model, WheelSpeeds speeds) {
    if (!model.speed_loop) return {};
    const auto integral = [&](const WheelModel& wheel, double speed) {
        return speed == 0 ? 0 : (1 - model.speed_loop->feedforward) * speed + std::copysign(wheel.friction, speed);
    };
    return {speeds, {integral(model.left, speeds.left), integral(model.right, speeds.right)}};
}

}  // namespace mirobridge
