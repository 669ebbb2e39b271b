#include "core/control/motor_map.hpp"

namespace mirobridge {
namespace {

/// Any quicker, and the camera's noise would reach the motors.
constexpr double quickest_response = 0.038;  ///< s
constexpr double hard_braking = 0.5;         ///< m/s to be lost
/// Slower wishes than this are not worth waking a wheel for.
constexpr double least_speed = 0.01;

/// A speed loop gives the force that is asked for more exactly, so it can go nearer to a skid.
double usable_grip(const DriveModel& model) {
    return (model.speed_loop ? 0.8 : 0.75) * model.grip;
}

double ramp_of(const DriveModel& model) {
    return model.speed_loop ? model.speed_loop->ramp : SpeedLoop::no_ramp;
}

double effort_to_hold(const WheelModel& wheel, double speed, double direction) {
    return direction == 0 ? speed : speed + std::copysign(wheel.friction, direction);
}

/// The effort to add for each m/s² that a wheel is to gain, on average, while one throttle is held. It is
/// period ÷ (1 − exp(−period ÷ lag)): about the lag if that is long, and the period if it is short.
double effort_per_acceleration(double lag, double period) {
    return lag + period / 2 + period * period / (12 * lag + 2 * period);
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

double size_of(Throttle throttle) {
    return std::max(std::abs(throttle.left), std::abs(throttle.right));
}

Throttle capped(Throttle throttle, double limit) {
    const auto [left, right] = limited({throttle.left, throttle.right}, limit);
    return {left, right};
}

WheelSpeeds within_grip(const DriveModel& model, WheelSpeeds now, WheelSpeeds wanted) {
    const double speed = (now.left + now.right) / 2;
    const double wanted_speed = (wanted.left + wanted.right) / 2;
    const double spin = (wanted.right - wanted.left) / model.track;
    // A robot that is far too fast for its turn gets round sooner by braking first.
    const double excess = std::clamp((speed - wanted_speed) * std::copysign(1.0, speed) / hard_braking, 0.0, 1.0);
    const double cornering = hardest_cornering(model) * (1 - excess / 2);
    if (std::abs(speed * spin) <= cornering) return wanted;
    return wheel_speeds(wanted_speed, std::copysign(cornering / speed, spin), model.track);
}

double hardest_acceleration(const DriveModel& model) {
    if (!model.speed_loop) return hardest_braking(model);
    return std::min(hardest_braking(model), model.speed_loop->stall_acceleration - model.skid_drag);
}

double hardest_braking(const DriveModel& model) {
    return std::min(usable_grip(model), ramp_of(model));
}

double hardest_cornering(const DriveModel& model) {
    return (model.speed_loop ? 0.9 : 0.65) * model.grip;
}

double hardest_turning(const DriveModel& model) {
    return std::min(usable_grip(model) * model.agility, ramp_of(model));
}

double response_time(Seconds period, Seconds jitter) {
    // Jitter changes how long each throttle is held, so short pulses would land with the wrong size.
    return std::max(quickest_response, 1.3 * period.count()) + jitter.count();
}

double usable_acceleration(const DriveModel& model) {
    return (model.speed_loop ? 0.88 : 0.8) * hardest_acceleration(model);
}

Throttle steady_throttle(const DriveModel& model, WheelSpeeds wanted) {
    if (model.speed_loop) return {model.left.throttle_for(wanted.left), model.right.throttle_for(wanted.right)};
    return {model.left.throttle_for(effort_to_hold(model.left, wanted.left, wanted.left)),
            model.right.throttle_for(effort_to_hold(model.right, wanted.right, wanted.right))};
}

Throttle quick_throttle(const DriveModel& model, const FreeWheels& now, WheelSpeeds wanted, Seconds period,
                        Seconds jitter) {
    const WheelSpeeds& speeds = now.speeds;
    const double hold = period.count();
    const double response = response_time(period, jitter);
    const double left_gap = (wanted.left - speeds.left) / response;
    const double right_gap = (wanted.right - speeds.right) / response;
    const double grip = usable_grip(model);
    const double ramp = ramp_of(model);
    const double most_turning = hardest_turning(model);
    const double turning = std::clamp((right_gap - left_gap) / 2, -most_turning, most_turning);
    const double cornering = (speeds.right * speeds.right - speeds.left * speeds.left) / (2 * model.track);
    const double spare = std::max(
        0.0, std::min(std::sqrt(std::max(0.0, grip * grip - cornering * cornering)) - std::abs(turning) / model.agility,
                      ramp - std::abs(turning)));
    double straight = std::clamp((left_gap + right_gap) / 2, -spare, spare);

    // Skids take from speeding up, and add to braking.
    const double pace = (speeds.left + speeds.right) / 2;
    const double forward_drag = pace > -least_speed ? model.skid_drag : -model.skid_drag;
    const double backward_drag = pace < least_speed ? model.skid_drag : -model.skid_drag;

    // What a wheel's curve has to give is linear in the straight acceleration.
    struct Need {
        double base;
        double slope;
        double least;  ///< the straight acceleration at full power backward
        double most;
    };
    const WheelSpeeds body = body_forces(model, speeds, straight);
    const auto need_of = [&](const WheelModel& wheel, double WheelSpeeds::*side, double own_turning) {
        const double speed = speeds.*side;
        const double lag = wheel.lag.count();
        Need need{effort_to_hold(wheel, speed, std::abs(speed) > least_speed ? speed : wanted.*side) -
                      lag * body.*side + effort_per_acceleration(lag / model.agility, hold) * own_turning,
                  effort_per_acceleration(lag, hold)};
        if (model.speed_loop) {
            // The integral grows while the throttle is held.
            const double growth = hold / (2 * model.speed_loop->integral_time.count());
            const double gain = model.speed_loop->feedforward + growth;
            need.base = (need.base - now.loop.integrals.*side + growth * (speed + own_turning * hold / 3)) / gain;
            need.slope = (need.slope + growth * hold / 3) / gain;
        }
        need.least = (wheel.effort_at(-model.top_throttle) - need.base) / need.slope;
        need.most = (wheel.effort_at(model.top_throttle) - need.base) / need.slope;
        if (model.speed_loop) {
            const SpeedLoop& loop = *model.speed_loop;
            const double turning_force = own_turning / model.agility;
            need.least = std::max(need.least, -loop.most_acceleration(-speed) - turning_force + backward_drag);
            need.most = std::min(need.most, loop.most_acceleration(speed) - turning_force - forward_drag);
        }
        return need;
    };
    const Need left = need_of(model.left, &WheelSpeeds::left, -turning);
    const Need right = need_of(model.right, &WheelSpeeds::right, turning);
    const double most = std::min(left.most, right.most);
    const double least = std::max(left.least, right.least);
    straight = least < most ? std::clamp(straight, least, most) : (least + most) / 2;

    // Where skids take most of the force, a speed that is estimated a little low would cost much of the rest. So a
    // wheel that is wanted at its limit is asked for slightly more.
    const auto effort_for = [&](const Need& need) {
        constexpr double margin = 0.012;  // m/s
        constexpr double fade = 0.3;      // m/s² from the limit
        const auto nearness = [&](double limit) { return std::max(0.0, 1 - std::abs(limit - straight) / fade); };
        const double extra = model.skid_drag == 0 ? 0 : margin * (nearness(need.most) - nearness(need.least));
        return need.base + need.slope * straight + extra;
    };
    return {model.left.throttle_for(effort_for(left)), model.right.throttle_for(effort_for(right))};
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
