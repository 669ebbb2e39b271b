#include "core/control/drive_stepper.hpp"

namespace mirobridge {
namespace {

/// m/s over which static friction fades to running friction.
constexpr double stiction_speed = 0.03;
/// A wheel with no friction stops here, or it would slow for ever.
constexpr double negligible_speed = 1e-5;

/// The direction of a small angle, by a series that is exact to a double's precision there.
Vec2 direction_of(double turn) {
    if (std::abs(turn) > 0.2) return Angle::from_radians(turn).direction();
    const double t2 = turn * turn;
    const double t4 = t2 * t2;
    const double cosine = 1 - t2 * 0.5 + t4 * (1.0 / 24 - t2 * (1.0 / 720) + t4 * (1.0 / 40320 - t2 * (1.0 / 3628800)));
    const double sine = 1 - t2 * (1.0 / 6) + t4 * (1.0 / 120 - t2 * (1.0 / 5040) + t4 * (1.0 / 362880));
    return {cosine, turn * sine};
}

}  // namespace

DriveStepper::DriveStepper(const DriveModel& model, const SpeedLoopState& loop)
    : model_(&model),
      per_track_(1 / model.track),
      per_left_lag_(1 / model.left.lag.count()),
      per_right_lag_(1 / model.right.lag.count()),
      loop_(loop) {}

void DriveStepper::set_step(Seconds step) {
    // The trapezoidal rule, so that the result hardly depends on the step.
    const double half_step = step / (model_->left.lag + model_->right.lag);
    const double straight = step.count() / (1 + half_step);
    const double turning = step.count() * model_->agility / (1 + model_->agility * half_step);
    step_ = step;
    skidding_ = model_->grip * (1 + half_step);
    own_ = (straight + turning) / 2;
    across_ = (straight - turning) / 2;
}

WheelSpeeds DriveStepper::accelerated(WheelSpeeds speeds, Throttle throttle, Seconds step) {
    if (step != step_) set_step(step);
    const auto set_throttle = [](Motor& motor, const WheelModel& wheel, double value) {
        if (value == motor.throttle) return;
        motor.throttle = value;
        motor.effort = wheel.effort_at(value);
        const double breakaway = wheel.breakaway(value);
        motor.static_friction =
            std::max(wheel.friction, breakaway > 0 ? std::abs(wheel.effort_at(std::copysign(breakaway, value))) : 0);
    };
    set_throttle(left_, model_->left, throttle.left);
    set_throttle(right_, model_->right, throttle.right);
    return model_->speed_loop ? speed_loop_step(speeds) : open_loop_step(speeds);
}

WheelSpeeds DriveStepper::open_loop_step(WheelSpeeds speeds) {
    const DriveModel& model = *model_;
    // All in m/s², if the other wheel did the same.
    struct Forces {
        double drive;
        double most_friction;
        double friction;
    };
    const auto forces_of = [](const WheelModel& wheel, const Motor& motor, double speed, double per_lag) {
        // A wheel that stood is still held, even if a push has just given it some speed.
        const double sticking = std::max(0.0, 1 - std::min(std::abs(speed), motor.last_speed) * (1 / stiction_speed));
        const double most = (wheel.friction + (motor.static_friction - wheel.friction) * sticking) * per_lag;
        return Forces{(motor.effort - speed) * per_lag, most, std::copysign(most, speed)};
    };
    const auto traction = [&](const Forces& forces) {
        return std::min(std::max(forces.drive - forces.friction, -skidding_ * traction_.left),
                        skidding_ * traction_.left);
    };
    Forces left = forces_of(model.left, left_, speeds.left, per_left_lag_);
    Forces right = forces_of(model.right, right_, speeds.right, per_right_lag_);
    const bool may_stop = std::min(std::abs(speeds.left), std::abs(speeds.right)) < 2 * own_ * skidding_;
    const WheelSpeeds body = body_forces(model, speeds, (traction(left) + traction(right)) / 2);
    speeds = {speeds.left + own_ * body.left + across_ * body.right,
              speeds.right + own_ * body.right + across_ * body.left};

    // Friction stops a wheel; it does not reverse it. Each wheel's force also acts on the other, so this takes two
    // rounds.
    const auto is_held = [&](Forces& forces, double speed, const Forces& other) {
        const double stopping = (speed + across_ * traction(other)) / own_;
        forces.friction = std::clamp(forces.drive + stopping, -forces.most_friction, forces.most_friction);
        return std::abs(traction(forces) + stopping) * own_ < negligible_speed;
    };
    bool left_held = false;
    bool right_held = false;
    for (int round = 0; may_stop && round < 2; ++round) {
        left_held = is_held(left, speeds.left, right);
        right_held = is_held(right, speeds.right, left);
    }
    const WheelSpeeds next{left_held ? 0 : speeds.left + own_ * traction(left) + across_ * traction(right),
                           right_held ? 0 : speeds.right + own_ * traction(right) + across_ * traction(left)};
    left_.last_speed = std::abs(next.left);
    right_.last_speed = std::abs(next.right);
    return next;
}

WheelSpeeds DriveStepper::speed_loop_step(WheelSpeeds speeds) {
    const DriveModel& model = *model_;
    const SpeedLoop& loop = *model.speed_loop;
    const double dt = step_.count();
    const double integration = dt / loop.integral_time.count();
    // Returns the mean over the step.
    const auto ramped = [most = loop.ramp * dt](double& set_speed, double wanted) {
        const double change = std::clamp(wanted - set_speed, -most, most);
        set_speed += change;
        return set_speed - change * std::abs(change) / (2 * most);
    };
    const WheelSpeeds set{ramped(loop_.set_speeds.left, left_.effort), ramped(loop_.set_speeds.right, right_.effort)};
    const auto demand = [&](const WheelModel& wheel, double WheelSpeeds::*side, double per_lag) {
        const double speed = speeds.*side;
        const double effort =
            loop.feedforward * set.*side + loop_.integrals.*side + (set.*side - speed) * integration / 2 - speed;
        // Friction does no more than stop the wheel.
        const double holding = effort + speed * wheel.lag.count() / (own_ + std::abs(across_));
        return (effort - std::clamp(holding, -wheel.friction, wheel.friction)) * per_lag;
    };
    const double left = demand(model.left, &WheelSpeeds::left, per_left_lag_);
    const double right = demand(model.right, &WheelSpeeds::right, per_right_lag_);

    // The lag may be as short as the step, so the limits apply to the mean force, and not to the first.
    double straight = (left + right) / 2 * (own_ + across_) / dt;
    const double stopping = (speeds.left + speeds.right) / (2 * dt);
    if (constexpr double creep = 0.002; model.skid_drag != 0)  // m/s
        straight += model.skid_drag * std::clamp((stopping + straight) * dt / creep, -1.0, 1.0);
    const double turning = (right - left) / 2 * (own_ - across_) / (dt * model.agility);
    const auto within_limits = [&](double force, double speed, double traction) {
        const double powered = std::clamp(force, -loop.most_acceleration(-speed), loop.most_acceleration(speed));
        return std::clamp(powered, -model.grip * traction, model.grip * traction);
    };
    WheelSpeeds force{within_limits(straight - turning, speeds.left, traction_.left),
                      within_limits(straight + turning, speeds.right, traction_.right)};
    // The force that a tyre cannot hold spins its wheel. The encoder sees that, so the integral stays bounded.
    const WheelSpeeds slip{(straight - turning - force.left) * model.left.lag.count(),
                           (straight + turning - force.right) * model.right.lag.count()};
    const WheelSpeeds body = body_forces(model, speeds, (force.left + force.right) / 2);
    force = {force.left + body.left, force.right + body.right};
    const double drive = (force.left + force.right) / 2;
    const double gain = (drive - std::clamp(drive + stopping, -model.skid_drag, model.skid_drag)) * dt;
    const double turning_gain = (force.right - force.left) / 2 * model.agility * dt;
    WheelSpeeds next{speeds.left + gain - turning_gain, speeds.right + gain + turning_gain};
    for (const auto side : {&WheelSpeeds::left, &WheelSpeeds::right}) {
        if (std::abs(next.*side) < negligible_speed) next.*side = 0;
        loop_.integrals.*side += (set.*side - (speeds.*side + next.*side) / 2 - slip.*side) * integration;
    }
    return next;
}

double DriveStepper::share_grip(WheelSpeeds speeds, double sideways) {
    if (!disturbed_) {
        traction_ = {1, 1};
        return 1;
    }
    traction_ = {disturbed_->along, disturbed_->along};
    // An open-loop wheel gives way and rolls. A speed loop holds its wheel, whose friction then opposes its whole slip.
    if (!model_->speed_loop) return disturbed_->across;
    constexpr double creep = 0.02;  // m/s
    const double across = std::abs(sideways) + creep;
    double share = 0;
    for (const auto side : {&WheelSpeeds::left, &WheelSpeeds::right}) {
        const double error = std::abs(loop_.set_speeds.*side - speeds.*side);
        const double slip = std::max(0.0, error - model_->grip * model_->left.lag.count());
        traction_.*side *= (error + creep) / length(Vec2{error + creep, sideways});
        share += across / length(Vec2{slip, across}) / 2;
    }
    return disturbed_->across * share;
}

[[gnu::flatten]] void DriveStepper::drive(Motion& motion, Throttle throttle, Seconds step) {
    if (motion.pose.heading != heading_) ahead_ = motion.pose.heading.direction();
    const double dt = step.count();
    const double forward_speed = dot(motion.velocity, ahead_);
    const double turning_speed = motion.spin * model_->track / 2;
    const double side_speed = cross(ahead_, motion.velocity);
    const WheelSpeeds before{forward_speed - turning_speed, forward_speed + turning_speed};
    const double side_share = share_grip(before, side_speed);
    const WheelSpeeds wheels = accelerated(before, throttle, step);
    double speed = (wheels.left + wheels.right) / 2;
    const double spin = (wheels.right - wheels.left) * per_track_;
    const double turn = (motion.spin + spin) * (dt / 2);

    // The tyres bend the path with the body for as long as they can, and beyond that it slides.
    const double sliding = side_speed - speed * turn;
    // This matters only in a slide, which takes a push, or skids that drag the tail round in a hard curve.
    if (disturbed_ || model_->skid_drag != 0) speed += side_speed * turn;
    const double creeping = -model_->side_slip * speed * spin;
    const double hold = model_->grip * side_share * dt;
    const double sideways = sliding + std::min(std::max(creeping - sliding, -hold), hold);

    const Vec2 turned = direction_of(turn);
    ahead_ = ahead_ * turned.x + left_of(ahead_) * turned.y;
    heading_ = motion.pose.heading + Angle::from_radians(turn);
    const Vec2 velocity = ahead_ * speed + left_of(ahead_) * sideways;
    motion = {{motion.pose.position + (motion.velocity + velocity) * (dt / 2), heading_}, velocity, spin};
}

}  // namespace mirobridge
