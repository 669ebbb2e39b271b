#include "tools/testbed/twin/body.hpp"

#include "core/random.hpp"
#include "core/world/ball_model.hpp"

namespace mirobridge::twin {
namespace {

constexpr double wheel_mass = 0.04;          ///< kg: wheel, gears and rotor, as felt at the rim
constexpr double bridge_drop = 1;            ///< V lost in the H-bridge
constexpr double battery_resistance = 0.35;  ///< ohms
constexpr double volts_per_coulomb = 0.0015;
constexpr double stiction_speed = 0.02;  ///< m/s, over which static friction fades
constexpr double creep_speed = 0.04;     ///< m/s of slip at which a tyre gives three quarters of its grip
constexpr Seconds longest_step{1.0 / 2400 + 1e-9};

/// The share of the supply that reaches the motor. It climbs steeply from a dead band and flattens past the knee, as
/// measured on real robots: 27 % of top speed at 35 % duty, 84 % at 59 % and 90 % at 78 %.
double voltage_share(double duty, double knee) {
    constexpr double dead_band = 0.085;
    constexpr double share_at_knee = 0.89;
    constexpr double roundness = 0.015;
    const double steep = share_at_knee * (duty - dead_band) / (knee - dead_band);
    const double flat = share_at_knee + (1 - share_at_knee) * (duty - knee) / (1 - knee);
    return std::max(0.0, (steep + flat - std::hypot(steep - flat, 2 * roundness)) / 2);
}

Motor draw_motor(Random& random, double resistance) {
    Motor motor;
    motor.constant *= 1 + random.within(0.06);
    motor.resistance = resistance * (1 + random.within(0.08));
    motor.running_friction *= 6 / resistance * (1 + random.within(0.2));
    motor.static_friction *= 6 / resistance * (1 + random.within(0.15));
    motor.backward_share += random.within(0.03);
    motor.knee += random.within(0.025);
    return motor;
}

}  // namespace

BodyDesign draw_body(std::uint64_t seed, int index, bool miswired) {
    Random random(seed, 100 + static_cast<std::uint64_t>(index));
    const double resistance = random.uniform(4.5, 7.5);
    BodyDesign body{.left = draw_motor(random, resistance), .right = draw_motor(random, resistance)};
    body.mass *= 1 + random.within(0.15);
    body.inertia = body.mass * 0.075 * 0.075 / 6 * (1 + random.within(0.2));
    body.track += random.within(0.004);
    body.axle = random.within(0.005);
    body.tyre_friction += random.within(0.1);
    body.volts += random.within(0.2);
    body.top = {{random.within(0.001), random.within(0.001)}, Angle::from_degrees(random.within(2.5))};
    if (miswired) {
        body.swapped = random.chance(0.5);
        body.left.reversed = random.chance(0.5);
        body.right.reversed = random.chance(0.5);
    }
    return body;
}

BodyDesign draw_mbot_body(std::uint64_t seed, int index) {
    BodyDesign body = draw_body(seed, index, false);
    for (Motor* motor : {&body.left, &body.right}) {
        motor->constant *= 1.7;
        motor->running_friction *= 0.3;
        motor->static_friction *= 0.2;
        motor->knee += 0.2;
    }
    body.inertia *= 3.5;
    body.track += 0.05;
    body.volts -= 2.2;
    return body;
}

Motion Body::driven(Motion motion, Throttle duty, Seconds duration) {
    if (design_.swapped) std::swap(duty.left, duty.right);
    const bool at_rest =
        left_.speed == 0 && right_.speed == 0 && length(motion.velocity) + std::abs(motion.spin) < 1e-4;
    if (at_rest && duty == Throttle{}) return {motion.pose};

    const Vec2 left_hub{design_.axle, design_.track / 2};
    const Vec2 right_hub{design_.axle, -design_.track / 2};
    const int steps = static_cast<int>(std::ceil(duration / longest_step));
    const double dt = duration.count() / steps;
    for (int step = 0; step < steps; ++step) {
        const double drawn = left_.current + right_.current;
        const double supply = volts_ - battery_resistance * drawn;
        volts_ -= volts_per_coulomb * std::max(0.0, drawn) * dt;

        const Vec2 ahead = motion.pose.heading.direction();
        const Vec2 velocity{dot(motion.velocity, ahead), cross(ahead, motion.velocity)};
        const Vec2 left =
            step_wheel(left_, design_.left, duty.left, supply, velocity + left_of(left_hub) * motion.spin, dt);
        const Vec2 right =
            step_wheel(right_, design_.right, duty.right, supply, velocity + left_of(right_hub) * motion.spin, dt);
        motion.velocity += (ahead * (left.x + right.x) + left_of(ahead) * (left.y + right.y)) * (dt / design_.mass);
        motion.spin += (cross(left_hub, left) + cross(right_hub, right)) * dt / design_.inertia;
        motion.pose = {motion.pose.position + motion.velocity * dt,
                       motion.pose.heading + Angle::from_radians(motion.spin * dt)};
    }
    return motion;
}

Vec2 Body::step_wheel(Wheel& wheel, const Motor& motor, double duty, double supply, Vec2 ground, double dt) const {
    if (motor.reversed) duty = -duty;
    const double share = voltage_share(std::abs(duty), motor.knee);
    const double volts = std::max(0.0, supply * share - bridge_drop) * (duty < 0 ? -motor.backward_share : 1);
    const double current = (volts - motor.constant * wheel.speed) / motor.resistance;
    wheel.current = current * std::copysign(share, duty);

    const Vec2 slip = Vec2{wheel.speed, 0} - ground;
    const double most_grip = design_.tyre_friction * design_.mass * gravity / 2;
    const Vec2 traction = unit(slip) * (most_grip * std::tanh(length(slip) / creep_speed));

    const double sticking = std::exp(-std::abs(wheel.speed) / stiction_speed);
    const double friction = motor.running_friction + (motor.static_friction - motor.running_friction) * sticking;
    const double frictionless = wheel.speed + (motor.constant * current - traction.x) * dt / wheel_mass;
    wheel.speed = std::copysign(std::max(0.0, std::abs(frictionless) - friction * dt / wheel_mass), frictionless);
    return traction;
}

}  // namespace mirobridge::twin
