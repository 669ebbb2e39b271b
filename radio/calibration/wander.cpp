#include "radio/calibration/wander.hpp"

#include "core/control/drive_stepper.hpp"
#include "core/control/motor_map.hpp"
#include "radio/calibration/manoeuvres.hpp"

namespace mirobridge::radio {
namespace {

constexpr double least_clearance = 0.02;  ///< m
constexpr double top_cornering = 3.8;     ///< m/s²
constexpr int proposals = 24;

}  // namespace

void Wander::run(const Style& style) {
    constexpr int longest_wait = 6;  // ticks with no room for a step
    style_ = style;
    int waits = 0;
    for (const Seconds end = drive_->time() + style.duration; drive_->time() < end;) {
        if (waits == longest_wait || drive_->clearance(drive_->motion().pose.position) < least_clearance) {
            drive_->come_to_rest();
            seek_open_ground(*drive_, true);
        }
        const std::optional<Step> step = choose();
        take(step.value_or(Step{{}, 1}));
        waits = step ? 0 : waits + 1;
    }
    drive_->come_to_rest();
}

Seconds Wander::tick() const {
    return drive_->period() * std::max(1.0, std::round(Seconds(0.1) / drive_->period()));
}

void Wander::take(const Step& step) {
    visits(0, step.throttle.left) += step.ticks;
    visits(1, step.throttle.right) += step.ticks;
    DriveState ahead = drive_->ahead();
    for (int i = 0; i < step.ticks; ++i) {
        if (style_.dither > 0) drive_->mark_step();
        bool strays = false;
        for (const Seconds until = drive_->time() + tick() - drive_->period() / 2; drive_->time() < until && !strays;) {
            drive_->cycle(throttle_of(step, ahead, 0));
            ahead = drive_->ahead();
            strays = margin(step, Seconds(0.04), ahead, 0) < least_clearance;
        }
        ++ticks_;
        if (strays) return;
    }
}

Throttle Wander::throttle_of(const Step& step, const DriveState& state, int ticks) const {
    const DriveModel& model = drive_->estimate.model;
    Throttle throttle = step.throttle;
    if (step.eased_to) {
        const WheelSpeeds now = wheel_speeds(state.motion, model.track);
        const WheelSpeeds wanted = within_grip(model, now, *step.eased_to);
        throttle = with_breakaway(
            model, now, wanted,
            quick_throttle(model, {now, state.loop}, wanted, drive_->period(), drive_->estimate.sensing.jitter));
    }
    if (style_.dither == 0 || throttle == Throttle{}) return throttle;
    const double dither = (ticks_ + ticks) % 2 == 0 ? style_.dither : -style_.dither;
    const auto shifted = [&](const WheelModel& wheel, double value, double effort) {
        // On a flat part of a curve, any throttle would do.
        const double reach = 2 * std::abs(effort) / wheel.effort_at(1);
        const double wanted =
            std::clamp(wheel.throttle_for(wheel.effort_at(value) + effort), value - reach, value + reach);
        return std::clamp(wanted, -model.top_throttle, model.top_throttle);
    };
    return {shifted(model.left, throttle.left, -dither), shifted(model.right, throttle.right, dither)};
}

std::optional<Wander::Step> Wander::choose() {
    const DriveState from = drive_->ahead();
    for (const double boldness : {1.0, 1.0, 0.7, 0.4}) {
        const double kind = random_.uniform();
        std::optional<std::pair<double, Step>> best;
        for (int i = 0; i < proposals; ++i) {
            const Step step = propose(kind, boldness, from.motion);
            const double familiarity = visits(0, step.throttle.left) + visits(1, step.throttle.right);
            if (best && familiarity >= best->first) continue;
            if (margin(step, step.ticks * tick(), from, style_.extra_clearance) > least_clearance)
                best = {familiarity, step};
        }
        if (best) return best->second;
    }
    return std::nullopt;
}

Wander::Step Wander::propose(double kind, double boldness, const Motion& from) {
    const DriveModel& model = drive_->estimate.model;
    const auto ticks = [&](int least, int most) { return static_cast<int>(random_.uniform(least, most + 1)); };
    if (style_.moves == Moves::play) {
        const double usable = std::min(style_.top_speed, 0.85 * model.top_speed());
        // It mostly drives on, since only long curves show the small differences between the wheels.
        const double end = kind < 0.75 && std::abs(from.speed()) > 0.2 ? from.speed() : random_.within(1);
        const double speed = std::copysign(boldness * usable * random_.uniform(0.45, 1), end);
        const double top_spin = std::min(8.0, 0.6 * model.grip / std::abs(speed));
        // Whole circles show how it corners, which left and right curves in turn would hide.
        const bool circles = !model.speed_loop && kind < 0.3 && boldness == 1;
        const double spin = circles ? std::copysign(top_spin * random_.uniform(0.6, 0.95), random_.within(1))
                                    : random_.within(top_spin);
        const WheelSpeeds wanted = limited(wheel_speeds(speed, spin, model.track), usable);
        return {steady_throttle(model, wanted), circles ? ticks(10, 14) : ticks(3, 6), wanted};
    }
    const bool rough = style_.moves == Moves::rough;
    // A speed loop has no curve to explore, and would only skid.
    const double top = std::min(model.top_throttle, model.speed_loop ? model.left.throttle_for(0.8) : 1);
    if (rough && kind < 0.18) {
        // Any throttles that do not drive off together: spins, pivots, and the dead zone.
        const double first = random_.within(top);
        const double second = std::copysign(top, -first) * random_.uniform(-0.2, 1);
        return {random_.chance(0.5) ? Throttle{first, second} : Throttle{second, first}, ticks(1, 3)};
    }
    if (rough && kind < 0.4) {
        // More than the tyres can hold, on a straight line.
        const double gain = std::abs(from.speed()) > 0.4 ? -from.speed() : random_.within(1);
        const double speed = from.speed() + std::copysign(random_.uniform(0.9, 1.3), gain);
        return {capped(steady_throttle(model, {speed, speed}), model.top_throttle), ticks(1, 2)};
    }
    // From a low speed it stops without a skid, which shows its friction.
    if (!rough && kind < 0.3 && std::abs(from.speed()) > 0.1 && std::abs(from.speed()) < 0.4) return {{}, 2};
    if (rough && kind > 0.6 && std::abs(from.speed()) > 0.25) {
        // Easing off shows the low throttles, which could not start a wheel but are what a robot brakes with.
        const Throttle holding = steady_throttle(model, wheel_speeds(from, model.track));
        const double share = random_.uniform(0.2, 0.85);
        return {{holding.left * (share + random_.within(0.12)), holding.right * (share + random_.within(0.12))},
                ticks(1, 2)};
    }
    const double top_speed = std::min(style_.top_speed, 0.9 * model.top_speed());
    const double speed = std::clamp(from.speed() + random_.within(0.75), -top_speed, top_speed);
    const double top_spin = std::min(8.0, top_cornering / std::max({std::abs(speed), std::abs(from.speed()), 0.1}));
    const WheelSpeeds wanted = limited(wheel_speeds(speed, random_.within(top_spin), model.track), model.top_speed());
    return {steady_throttle(model, wanted), ticks(2, 4)};
}

double Wander::margin(const Step& step, Seconds duration, DriveState state, double extra_clearance) const {
    constexpr Seconds longest_coast{2};
    constexpr int steps_between_checks = 4;
    DriveStepper stepper(drive_->estimate.model, state.loop);
    Motion& motion = state.motion;
    // The stop may be late.
    duration += drive_->estimate.sensing.jitter / 2 + drive_->estimate.sensing.burst;
    double least = 1e9;
    double travelled = 0;
    for (Seconds time{}; time < duration + longest_coast;) {
        const Vec2 before = motion.pose.position;
        const Throttle throttle =
            time < duration ? throttle_of(step, state, static_cast<int>(time / tick())) : Throttle{};
        for (int i = 0; i < steps_between_checks; ++i, time += longest_drive_step)
            stepper.drive(motion, throttle, longest_drive_step);
        state.loop = stepper.loop();
        travelled += distance(before, motion.pose.position);
        least = std::min(least, drive_->clearance(motion.pose.position) - extra_clearance * travelled);
        if (time > duration && length(motion.velocity) < 0.02 && std::abs(motion.spin) < 1) break;
    }
    return least;
}

double& Wander::visits(std::size_t wheel, double throttle) {
    return visits_[wheel][static_cast<std::size_t>(
        std::lround((std::clamp(throttle, -1.0, 1.0) + 1) * SpeedCurve::intervals))];
}

}  // namespace mirobridge::radio
