#include "tools/testbed/twin/body.hpp"

#include <algorithm>
#include <utility>

namespace mirobridge::twin {
namespace {

constexpr double stiction_speed = 0.02;  ///< m/s, over which static friction fades

/// The share of the supply that reaches the motor. It climbs steeply from a dead band and flattens past the knee, as
/// measured on real robots: 27 % of top speed at 35 % duty, 84 % at 59 % and 90 % at 78 %.
double voltage_share(double duty, double knee) {
    constexpr double dead_band = 0.085;
    constexpr double share_at_knee = 0.89;
    constexpr double roundness = 0.03;
    const double steep = share_at_knee * (duty - dead_band) / (knee - dead_band);
    const double flat = share_at_knee + (1 - share_at_knee) * (duty - knee) / (1 - knee);
    return std::max(0.0, (steep + flat - length(Vec2{steep - flat, roundness})) / 2);
}

}  // namespace

void Body::obey(Throttle command) {
    if (design_.swapped) std::swap(command.left, command.right);
    wheels_[0].command = std::clamp(design_.left.reversed ? -command.left : command.left, -1.0, 1.0);
    wheels_[1].command = std::clamp(design_.right.reversed ? -command.right : command.right, -1.0, 1.0);
    since_frame_ = {};
}

bool Body::is_idle() const {
    return std::ranges::all_of(wheels_, [](const Wheel& wheel) {
        return wheel.command == 0 && wheel.duty == 0 && wheel.speed == 0 && wheel.set_point == 0;
    });
}

double Body::supply() const {
    return volts_ - design_.battery_resistance * (wheels_[0].current + wheels_[1].current);
}

Throttle Body::measured() const {
    Throttle shares{wheels_[0].measured / design_.top_speed * (design_.left.reversed ? -1 : 1),
                    wheels_[1].measured / design_.top_speed * (design_.right.reversed ? -1 : 1)};
    if (design_.swapped) std::swap(shares.left, shares.right);
    return shares;
}

void Body::run_firmware(const Firmware& firmware, Seconds step) {
    since_frame_ += step;
    if (since_control_ + step / 2 < firmware.period) return;
    const double dt = std::exchange(since_control_, {}).count();
    for (Wheel& wheel : wheels_) {
        if (since_frame_ > firmware.timeout) wheel.command = 0;
        const double counted = std::round(wheel.uncounted / firmware.encoder_step) * firmware.encoder_step;
        wheel.uncounted -= counted;
        wheel.measured = counted / dt;

        const double wanted = wheel.command * design_.top_speed;
        const double most = firmware.ramp ? *firmware.ramp * dt : 2 * design_.top_speed;
        wheel.set_point = std::clamp(wanted, wheel.set_point - most, wheel.set_point + most);
        const double error = wheel.set_point - wheel.measured;
        const double proportional = std::clamp(firmware.proportional * error, -1.0, 1.0);
        // The integral stops where the duty is full, and is let go at a standstill, so that the motor does not hum.
        wheel.integral = std::clamp(wheel.integral + firmware.integral * error * dt, std::min(0.0, -1 - proportional),
                                    std::max(0.0, 1 - proportional));
        if (wheel.set_point == 0 && counted == 0) wheel.integral *= std::abs(wheel.integral) < 0.01 ? 0 : 0.95;
        wheel.duty = std::clamp(proportional + wheel.integral, -1.0, 1.0);
    }
}

PerWheel<RimResponse> Body::begin_step(const PerWheel<double>& ground, Seconds step) {
    if (design_.firmware) {
        run_firmware(*design_.firmware, step);
    } else {
        for (Wheel& wheel : wheels_) wheel.duty = wheel.command;
    }
    const double volts = supply();
    return {respond(wheels_[0], design_.left, volts, ground[0], step.count()),
            respond(wheels_[1], design_.right, volts, ground[1], step.count())};
}

RimResponse Body::respond(Wheel& wheel, const Motor& motor, double supply, double ground, double dt) {
    const double share = voltage_share(std::abs(wheel.duty), motor.knee);
    const double volts = std::max(0.0, supply * share - bridge_drop) * (wheel.duty < 0 ? -motor.backward_share : 1);
    wheel.current = (volts - motor.constant * wheel.speed) / motor.resistance * std::copysign(share, wheel.duty);

    // Implicit in the back-EMF. Whether friction holds the gears is judged by the last step's traction.
    const double sticking = std::exp(-std::abs(wheel.speed) / stiction_speed);
    const double friction = motor.running_friction + (motor.static_friction - motor.running_friction) * sticking;
    const double momentum = motor.rotor_mass * wheel.speed + motor.constant * volts / motor.resistance * dt;
    const double loaded = momentum - wheel.traction * dt;
    const double inertia = motor.rotor_mass + motor.constant * motor.constant / motor.resistance * dt;
    wheel.turning = std::abs(loaded) > friction * dt ? std::copysign(1.0, loaded) : 0;
    wheel.free = {};
    if (wheel.turning != 0) wheel.free = {(momentum - wheel.turning * friction * dt) / inertia, dt / inertia};

    const double unhindered = wheel.lash + (wheel.free.speed - ground) * dt;
    const double lash = std::clamp(unhindered, -motor.backlash / 2, motor.backlash / 2);
    const double taken_up = (lash - wheel.lash) / dt;
    wheel.lash = lash;
    if (lash == unhindered) return {wheel.free.speed, wheel.free.compliance, false};
    return {wheel.free.speed - taken_up, wheel.free.compliance};
}

void Body::end_step(const PerWheel<double>& traction, Seconds step) {
    since_control_ += step;
    for (std::size_t i = 0; i < wheels_.size(); ++i) {
        Wheel& wheel = wheels_[i];
        wheel.traction = traction[i];
        wheel.speed = wheel.free.speed - wheel.free.compliance * traction[i];
        if (wheel.speed * wheel.turning < 0) wheel.speed = 0;
        wheel.uncounted += wheel.speed * step.count();
        volts_ -= design_.volts_per_coulomb * std::max(0.0, wheel.current) * step.count();
    }
}

}  // namespace mirobridge::twin
