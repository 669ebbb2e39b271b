#include "radio/calibration/wander.hpp"

#include "core/control/drive_stepper.hpp"
#include "core/control/motor_map.hpp"
#include "radio/calibration/manoeuvres.hpp"

namespace mirobridge::radio {
namespace {

constexpr double least_clearance = 0.02;  ///< m
constexpr double top_cornering = 3.8;     ///< m/s²
constexpr double play_share = 0.45;       ///< of a rough stage, at its end
constexpr int proposals = 24;

}  // namespace

void Wander::run(const Style& style) {
    const Seconds end = drive_->time() + style.duration;
    play_from_ = end - style.duration * play_share;
    while (drive_->time() < end) {
        if (drive_->clearance(drive_->motion().pose.position) < least_clearance) {
            drive_->come_to_rest();
            seek_open_ground(*drive_, true);
        }
        const Step step = choose(style);
        const Seconds until = drive_->time() + step.duration;
        visits(0, step.throttle.left) += step.duration.count();
        visits(1, step.throttle.right) += step.duration.count();
        // A robot that strays from the plan has its step cut short.
        do {
            drive_->cycle(throttle_of(step, drive_->ahead()));
        } while (drive_->time() < until &&
                 margin({step.throttle, Seconds(0.04), step.eased_to}, drive_->ahead(), 0) > least_clearance);
    }
    drive_->come_to_rest();
}

Throttle Wander::throttle_of(const Step& step, const Motion& motion) const {
    if (!step.eased_to) return step.throttle;
    const DriveModel& model = drive_->estimate.model;
    const WheelSpeeds now = wheel_speeds(motion, model.track);
    const WheelSpeeds wanted = within_grip(model, now, *step.eased_to);
    return with_breakaway(model, now, wanted, quick_throttle(model, {now}, wanted, Seconds(1.0 / 60)));
}

Wander::Step Wander::choose(const Style& style) {
    const Motion from = drive_->ahead();
    for (int attempt = 0; attempt < 3; ++attempt) {
        const double kind = random_.uniform();
        std::optional<std::pair<double, Step>> best;
        for (int i = 0; i < proposals; ++i) {
            const Step step = propose(style, kind, from);
            const double familiarity = visits(0, step.throttle.left) + visits(1, step.throttle.right);
            if (best && familiarity >= best->first) continue;
            if (margin(step, from, style.extra_clearance) > least_clearance) best = {familiarity, step};
        }
        if (best) return best->second;
    }
    return {{}, Seconds(0.1)};
}

Wander::Step Wander::propose(const Style& style, double kind, const Motion& from) {
    const DriveModel& model = drive_->estimate.model;
    if (style.rough && drive_->time() > play_from_) {
        // Play is mostly smooth braking and reversing, which steps of throttle hardly show.
        const double speed = std::copysign(
            std::min(style.top_speed, 0.85 * model.top_speed()) * random_.uniform(0.4, 1), random_.within(1));
        const WheelSpeeds wanted = wheel_speeds(speed, random_.within(5), model.track);
        return {steady_throttle(model, wanted), Seconds(random_.uniform(0.3, 0.6)), wanted};
    }
    const Seconds duration(random_.uniform(0.15, 0.4));
    const double top = model.top_throttle;
    if (style.rough && kind < 0.18) {
        // Any throttles that do not drive off together: spins, pivots, and the dead zone.
        const double first = random_.within(top);
        const double second = std::copysign(top, -first) * random_.uniform(-0.2, 1);
        return {random_.chance(0.5) ? Throttle{first, second} : Throttle{second, first}, duration * 0.7};
    }
    if (style.rough && kind < 0.26) {
        const double throttle = random_.within(top);
        return {{throttle, throttle}, Seconds(0.12)};
    }
    if (style.rough && kind > 0.6 && std::abs(from.speed()) > 0.25) {
        // Easing off shows the low throttles, which could not start a wheel but are what a robot brakes with.
        const Throttle holding = steady_throttle(model, wheel_speeds(from, model.track));
        const double share = random_.uniform(0.2, 0.85);
        return {{holding.left * (share + random_.within(0.12)), holding.right * (share + random_.within(0.12))},
                duration / 2};
    }
    const double top_speed = std::min(style.top_speed, 0.9 * model.top_speed());
    const double speed = std::clamp(from.speed() + random_.within(0.75), -top_speed, top_speed);
    const double top_spin = std::min(8.0, top_cornering / std::max({std::abs(speed), std::abs(from.speed()), 0.1}));
    const WheelSpeeds wanted = limited(wheel_speeds(speed, random_.within(top_spin), model.track), model.top_speed());
    return {steady_throttle(model, wanted), duration};
}

double Wander::margin(const Step& step, Motion motion, double extra_clearance) const {
    constexpr Seconds longest_coast{2};
    constexpr int steps_between_checks = 4;
    DriveStepper stepper(drive_->estimate.model);
    double least = 1e9;
    double travelled = 0;
    for (Seconds time{}; time < step.duration + longest_coast;) {
        const Vec2 before = motion.pose.position;
        const Throttle throttle = time < step.duration ? throttle_of(step, motion) : Throttle{};
        for (int i = 0; i < steps_between_checks; ++i, time += longest_drive_step) {
            stepper.drive(motion, throttle, longest_drive_step);
        }
        travelled += distance(before, motion.pose.position);
        least = std::min(least, drive_->clearance(motion.pose.position) - extra_clearance * travelled);
        if (time > step.duration && length(motion.velocity) < 0.02) break;
    }
    return least;
}

double& Wander::visits(std::size_t wheel, double throttle) {
    return visits_[wheel][static_cast<std::size_t>(
        std::lround((std::clamp(throttle, -1.0, 1.0) + 1) * SpeedCurve::intervals))];
}

}  // namespace mirobridge::radio
