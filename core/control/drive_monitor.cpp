#include "core/control/drive_monitor.hpp"

namespace mirobridge {
namespace {

constexpr Seconds window{0.1};
constexpr Seconds longest_gap{0.09};
constexpr Seconds settling_time{0.25};  ///< for the model's wheels to forget a contact
constexpr double parameter_step = 0.02;
constexpr double least_travel = 0.002;  ///< m in a window, below which a wheel stood still
constexpr Seconds stall_time{1.5};
constexpr Seconds rest_time{1};
constexpr double straining_throttle = 0.3;
constexpr double highest_breakaway = 0.45;

/// Variances of strength and dead zone: at the start, and added in each window.
struct Doubt {
    double strength;
    double dead_zone;
};
constexpr Doubt doubt_calibrated{0.03 * 0.03, 0};
constexpr Doubt drift_calibrated{0.002 * 0.002, 0};
constexpr Doubt doubt_uncalibrated{0.6 * 0.6, 0.12 * 0.12};
constexpr Doubt drift_uncalibrated{0.01 * 0.01, 0.002 * 0.002};

std::string percent(double share) {
    return std::to_string(std::lround(100 * share)) + " %";
}

}  // namespace

DriveMonitor::DriveMonitor(const DriveModel& model, bool calibrated) : model_(model), calibrated_(calibrated) {
    const Doubt doubt = calibrated ? doubt_calibrated : doubt_uncalibrated;
    left_.covariance = right_.covariance = {doubt.strength, 0, doubt.dead_zone};
}

void DriveMonitor::watch(Seconds time, const Pose& seen, bool free, const ThrottleHistory& throttles) {
    const std::optional<Sighting> last = std::exchange(last_, Sighting{time, seen});
    if (!last || time - last->time > longest_gap) {
        free_since_ = time;
        start_window(time);
        return;
    }
    if (!free) free_since_ = time;

    const double turn = (seen.heading - last->pose.heading).radians();
    const Vec2 ahead = (last->pose.heading + Angle::from_radians(turn / 2)).direction();
    const WheelSpeeds travel = wheel_speeds(dot(seen.position - last->pose.position, ahead), turn, model_.track);
    left_.measured += travel.left;
    right_.measured += travel.right;
    throttles.for_each_step(last->time, time, [&](Throttle throttle, Seconds step) {
        left_.throttle_sum += throttle.left * step.count();
        right_.throttle_sum += throttle.right * step.count();
        for (std::size_t variant = 0; variant < variants; ++variant) {
            const WheelSpeeds before = speeds_[variant];
            speeds_[variant] = accelerated(nudged_[variant], before, throttle, step);
            left_.expected[variant] += (before.left + speeds_[variant].left) / 2 * step.count();
            right_.expected[variant] += (before.right + speeds_[variant].right) / 2 * step.count();
        }
    });
    if (time - window_start_ > window * 0.95) close_window(time);
}

void DriveMonitor::start_window(Seconds time) {
    window_start_ = time;
    nudged_.fill(model_);
    for (const auto side : {&DriveModel::left, &DriveModel::right}) {
        (nudged_[stronger].*side).strength += parameter_step;
        (nudged_[deader].*side).extra_dead_zone += parameter_step;
    }
    for (Wheel* wheel : {&left_, &right_}) {
        wheel->measured = wheel->throttle_sum = 0;
        wheel->expected = {};
    }
}

void DriveMonitor::close_window(Seconds time) {
    if (window_start_ - free_since_ >= settling_time) {
        adapt(left_, model_.left);
        adapt(right_, model_.right);
        if (calibrated_) judge_fit(time);
    }
    watch_for_stall(left_, model_.left, "left", time);
    watch_for_stall(right_, model_.right, "right", time);
    start_window(time);
}

/// One step of an extended Kalman filter on the wheel's strength and dead zone.
void DriveMonitor::adapt(Wheel& wheel, WheelModel& model) const {
    const double expected = wheel.expected[as_it_is];
    if (std::abs(wheel.measured) < 2 * least_travel || wheel.measured * expected <= 0) return;
    const double by_strength = (wheel.expected[stronger] - expected) / parameter_step;
    const double by_dead_zone = (wheel.expected[deader] - expected) / parameter_step;
    auto& [strength, both, dead_zone] = wheel.covariance;
    const Doubt drift = calibrated_ ? drift_calibrated : drift_uncalibrated;
    strength += drift.strength;
    dead_zone += drift.dead_zone;

    const double noise = calibrated_ ? 0.003 : 0.012;  // m
    const double strength_share = strength * by_strength + both * by_dead_zone;
    const double dead_zone_share = both * by_strength + dead_zone * by_dead_zone;
    const double spread = by_strength * strength_share + by_dead_zone * dead_zone_share + noise * noise;
    // A bump that went unnoticed must not teach much.
    const double error = std::clamp(wheel.measured - expected, -2 * std::sqrt(spread), 2 * std::sqrt(spread));
    model.strength = std::clamp(model.strength + strength_share / spread * error, 0.25, 4.0);
    model.extra_dead_zone = std::clamp(model.extra_dead_zone + dead_zone_share / spread * error, 0.0, 0.35);
    strength -= strength_share * strength_share / spread;
    both -= strength_share * dead_zone_share / spread;
    dead_zone -= dead_zone_share * dead_zone_share / spread;
}

void DriveMonitor::watch_for_stall(Wheel& wheel, WheelModel& model, const char* side, Seconds time) {
    if (time < wheel.rest_until) return;
    wheel.stalled_direction = 0;
    const double throttle = wheel.throttle_sum / (time - window_start_).count();
    const bool still = std::abs(wheel.measured) < least_travel;
    if (!still || std::abs(wheel.expected[as_it_is]) < least_travel) {
        wheel.blocked_for = {};
        // A breakaway that was raised against a wall has to come down again.
        if (!still) model.extra_breakaway *= 0.997;
        return;
    }
    wheel.blocked_for += time - window_start_;
    // The first window may only show a longer delay than was assumed.
    if (wheel.blocked_for > 1.5 * window) {
        const double shortfall = std::max(0.0, std::abs(throttle) - model.breakaway(throttle)) + 0.02;
        model.extra_breakaway = std::min(model.extra_breakaway + shortfall, calibrated_ ? 0.08 : highest_breakaway);
    }
    if (wheel.blocked_for < stall_time || std::abs(throttle) < straining_throttle) return;
    wheel.blocked_for = {};
    wheel.stalled_direction = throttle;
    wheel.rest_until = time + rest_time;
    report(time, std::string("has a stalled ") + side +
                     " wheel, which is eased off; if nothing blocks it, check its battery and radio address");
}

bool DriveMonitor::strains(Throttle throttle) const {
    return throttle.left * left_.stalled_direction > 0 || throttle.right * right_.stalled_direction > 0;
}

void DriveMonitor::judge_fit(Seconds time) {
    constexpr double memory = 0.98;  // about five seconds of free driving
    for (const Wheel* wheel : {&left_, &right_}) {
        const double expected = wheel->expected[as_it_is];
        if (std::abs(expected) < least_travel) continue;
        error_squares_ = memory * error_squares_ + std::pow(wheel->measured - expected, 2);
        travel_squares_ = memory * travel_squares_ + expected * expected;
    }
    const double left = model_.left.strength;
    const double right = model_.right.strength;
    const bool uneven = std::abs(left - right) > 0.12;
    const bool erratic = travel_squares_ > 0.02 && error_squares_ > 0.2 * travel_squares_;
    if ((uneven || erratic) && !std::exchange(told_of_misfit_, true)) {
        last_report_.reset();
        report(time, "no longer fits its model (left wheel at " + percent(left) + " of its strength, right at " +
                         percent(right) + "); check its wheels and the roster, then run `calibrate motors`");
    } else if (std::max(left, right) < 0.85 && !std::exchange(told_of_battery_, true)) {
        last_report_.reset();
        report(time, "is down to " + percent((left + right) / 2) + " of its strength; change its battery");
    }
}

void DriveMonitor::report(Seconds time, std::string finding) {
    constexpr Seconds quiet_time{30};
    if (last_report_ && time - *last_report_ < quiet_time) return;
    last_report_ = time;
    finding_ = std::move(finding);
}

}  // namespace mirobridge
