#include "core/control/motor_map.hpp"

namespace mirobridge {
namespace {

constexpr double usable_grip = 0.75;
constexpr double cornering_grip = 0.65;
constexpr double hard_braking = 0.5;  ///< m/s to be lost
/// Slower wishes than this are not worth waking a wheel for.
constexpr double least_speed = 0.01;

double effort_to_hold(const WheelModel& wheel, double speed, double direction) {
    return direction == 0 ? speed : speed + std::copysign(wheel.friction, direction);
}

double kicked(const WheelModel& wheel, double now, double wanted, double throttle) {
    constexpr double rolling_speed = 0.05;  // m/s, by which static friction has let go
    // A wheel that is about to reverse is kicked too, or it would stick as it passes through rest.
    constexpr double reversing_speed = 0.1;  // m/s
    constexpr double margin = 0.05;
    const double onward = now * std::copysign(1.0, wanted);
    const bool starting = onward > -reversing_speed && onward < std::min(rolling_speed, std::abs(wanted) / 2);
    if (!starting || std::abs(wanted) < least_speed) return throttle;
    const double breakaway = wheel.breakaway(wanted);
    if (breakaway == 0 || throttle * std::copysign(1.0, wanted) > breakaway + margin) return throttle;
    return std::copysign(breakaway + margin, wanted);
}

}  // namespace

WheelSpeeds limited(WheelSpeeds wanted, double limit) {
    if (!std::isfinite(wanted.left) || !std::isfinite(wanted.right)) return {};
    const double fastest = std::max(std::abs(wanted.left), std::abs(wanted.right));
    if (fastest <= limit) return wanted;
    return {wanted.left / fastest * limit, wanted.right / fastest * limit};
}

WheelSpeeds within_grip(const DriveModel& model, WheelSpeeds now, WheelSpeeds wanted) {
    const double speed = (now.left + now.right) / 2;
    const double wanted_speed = (wanted.left + wanted.right) / 2;
    const double spin = (wanted.right - wanted.left) / model.track;
    // A robot that is far too fast for its turn gets round sooner by braking first.
    const double excess = std::clamp((speed - wanted_speed) * std::copysign(1.0, speed) / hard_braking, 0.0, 1.0);
    const double cornering = cornering_grip * model.grip * (1 - excess / 2);
    if (std::abs(speed * spin) <= cornering) return wanted;
    return wheel_speeds(wanted_speed, std::copysign(cornering / speed, spin), model.track);
}

Throttle steady_throttle(const DriveModel& model, WheelSpeeds wanted) {
    return {model.left.throttle_for(effort_to_hold(model.left, wanted.left, wanted.left)),
            model.right.throttle_for(effort_to_hold(model.right, wanted.right, wanted.right))};
}

Throttle quick_throttle(const DriveModel& model, WheelSpeeds now, WheelSpeeds wanted, Seconds response) {
    const double left_gap = (wanted.left - now.left) / response.count();
    const double right_gap = (wanted.right - now.right) / response.count();
    const double grip = usable_grip * model.grip;
    const double turning = std::clamp((right_gap - left_gap) / 2 / model.agility, -grip, grip);
    const double cornering = (now.right * now.right - now.left * now.left) / (2 * model.track);
    const double spare =
        std::max(0.0, std::sqrt(std::max(0.0, grip * grip - cornering * cornering)) - std::abs(turning));
    double straight = std::clamp((left_gap + right_gap) / 2, -spare, spare);

    const auto holding = [](const WheelModel& wheel, double speed, double goal) {
        return effort_to_hold(wheel, speed, std::abs(speed) > least_speed ? speed : goal);
    };
    const WheelSpeeds swing = swing_of(model, now);
    const double left = holding(model.left, now.left, wanted.left) - model.left.lag.count() * (swing.left + turning);
    const double right =
        holding(model.right, now.right, wanted.right) - model.right.lag.count() * (swing.right - turning);
    const auto headroom = [&](double direction) {
        const double throttle = direction * model.top_throttle;
        return std::pair((model.left.effort_at(throttle) - left) / model.left.lag.count(),
                         (model.right.effort_at(throttle) - right) / model.right.lag.count());
    };
    const double most = std::min(headroom(1).first, headroom(1).second);
    const double least = std::max(headroom(-1).first, headroom(-1).second);
    straight = least < most ? std::clamp(straight, least, most) : (least + most) / 2;

    return {model.left.throttle_for(left + model.left.lag.count() * straight),
            model.right.throttle_for(right + model.right.lag.count() * straight)};
}

Throttle with_breakaway(const DriveModel& model, WheelSpeeds now, WheelSpeeds wanted, Throttle throttle) {
    return {kicked(model.left, now.left, wanted.left, throttle.left),
            kicked(model.right, now.right, wanted.right, throttle.right)};
}

Throttle quantised(Throttle throttle, double step) {
    if (step <= 0) return throttle;
    return {std::round(throttle.left / step) * step, std::round(throttle.right / step) * step};
}

}  // namespace mirobridge
