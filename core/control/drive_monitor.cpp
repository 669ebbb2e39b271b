#include "core/control/drive_monitor.hpp"

namespace mirobridge {
namespace {

constexpr Seconds settling_time{0.25};  ///< for the model's wheels to forget a contact
constexpr double least_travel = 0.002;  ///< m in a residual, below which a wheel stood still
constexpr Seconds stall_time{1.5};
/// Pushing is part of the game. The rules end a stalemate after this long.
constexpr Seconds longest_push{10};
constexpr Seconds rest_time{1};
constexpr double straining_throttle = 0.3;
constexpr double highest_breakaway = 0.45;

/// Of strength and dead zone: at the start, and added with each residual.
struct Variance {
    double strength;
    double dead_zone;
};
constexpr Variance prior_calibrated{0.03 * 0.03, 0};
constexpr Variance drift_calibrated{0.002 * 0.002, 0};
constexpr Variance prior_uncalibrated{0.6 * 0.6, 0.12 * 0.12};
constexpr Variance drift_uncalibrated{0.01 * 0.01, 0.002 * 0.002};

std::string percent(double share) {
    return std::to_string(std::lround(100 * share)) + " %";
}

}  // namespace

DriveMonitor::DriveMonitor(const DriveModel& model, bool calibrated) : model_(model), calibrated_(calibrated) {
    const Variance prior = calibrated ? prior_calibrated : prior_uncalibrated;
    left_.covariance = right_.covariance = {prior.strength, 0, prior.dead_zone};
}

void DriveMonitor::learn(const Residual& residual) {
    if (residual.free_for >= settling_time) {
        adapt(left_, model_.left, residual);
        adapt(right_, model_.right, residual);
        if (calibrated_ && residual.measured.furthest() > 2 * least_travel) judge_strength(residual.duration());
    }
    watch_for_stall(left_, model_.left, residual);
    watch_for_stall(right_, model_.right, residual);
}

void DriveMonitor::raise_breakaway(double throttle) {
    // Below this, it may have moved at any throttle.
    constexpr double least_sticky = 0.2;
    if (throttle < least_sticky) return;
    for (WheelModel* wheel : {&model_.left, &model_.right})
        wheel->extra_breakaway = std::min(throttle - 0.02, highest_breakaway);
}

/// One step of an extended Kalman filter on the wheel's strength and dead zone.
void DriveMonitor::adapt(Wheel& wheel, WheelModel& model, const Residual& residual) const {
    const double measured = residual.measured.*wheel.travel;
    const double expected = residual.expected.*wheel.travel;
    if (std::abs(measured) < 2 * least_travel || measured * expected <= 0) return;
    const double by_strength = residual.by_strength.*wheel.travel;
    const double by_dead_zone = residual.by_dead_zone.*wheel.travel;
    auto& [strength, both, dead_zone] = wheel.covariance;
    const Variance drift = calibrated_ ? drift_calibrated : drift_uncalibrated;
    strength += drift.strength;
    dead_zone += drift.dead_zone;

    const double noise = calibrated_ ? 0.003 : 0.012;  // m
    const double strength_share = strength * by_strength + both * by_dead_zone;
    const double dead_zone_share = both * by_strength + dead_zone * by_dead_zone;
    const double spread = by_strength * strength_share + by_dead_zone * dead_zone_share + noise * noise;
    // A bump that went unnoticed must not teach much.
    const double error = std::clamp(measured - expected, -2 * std::sqrt(spread), 2 * std::sqrt(spread));
    model.strength = std::clamp(model.strength + strength_share / spread * error, 0.25, 4.0);
    model.extra_dead_zone = std::clamp(model.extra_dead_zone + dead_zone_share / spread * error, 0.0, 0.35);
    strength -= strength_share * strength_share / spread;
    both -= strength_share * dead_zone_share / spread;
    dead_zone -= dead_zone_share * dead_zone_share / spread;
}

void DriveMonitor::watch_for_stall(Wheel& wheel, WheelModel& model, const Residual& residual) const {
    if (residual.to < wheel.rest_until) return;
    wheel.stalled_direction = 0;
    const double throttle = residual.throttle.*wheel.throttle;
    const bool still = std::abs(residual.measured.*wheel.travel) < least_travel;
    if (!still || std::abs(residual.expected.*wheel.travel) < least_travel) {
        wheel.blocked_for = {};
        // A breakaway that was raised against a wall has to come down again.
        if (!still) model.extra_breakaway *= 0.997;
        return;
    }
    wheel.blocked_for += residual.duration();
    // The first residual may only show a longer delay than was assumed.
    const bool may_stick = !model_.speed_loop && (!calibrated_ || residual.contact == Contact::none);
    if (may_stick && wheel.blocked_for > Seconds(0.15)) {
        const double shortfall = std::max(0.0, std::abs(throttle) - model.breakaway(throttle)) + 0.02;
        model.extra_breakaway = std::min(model.extra_breakaway + shortfall, calibrated_ ? 0.08 : highest_breakaway);
    }
    const Seconds patience = residual.contact >= Contact::pushing ? longest_push : stall_time;
    if (wheel.blocked_for < patience || std::abs(throttle) < straining_throttle) return;
    wheel.blocked_for = {};
    wheel.stalled_direction = throttle;
    wheel.rest_until = residual.to + rest_time;
}

bool DriveMonitor::strains(Throttle throttle) const {
    return throttle.left * left_.stalled_direction > 0 || throttle.right * right_.stalled_direction > 0;
}

void DriveMonitor::judge_strength(Seconds elapsed) {
    // A few skids can part the two estimates for a moment, and wear does not go away.
    constexpr Seconds lasting{3};
    const double left = model_.left.strength;
    const double right = model_.right.strength;
    uneven_for_ = std::abs(left - right) > 0.12 ? uneven_for_ + elapsed : Seconds(0);
    if (uneven_for_ > lasting && !std::exchange(told_of_wheels_, true)) {
        finding_ = "no longer fits its model (left wheel at " + percent(left) + " of its strength, right at " +
                   percent(right) + "); check its wheels and the roster, then run `calibrate motors`";
    } else if (std::max(left, right) < 0.85 && !std::exchange(told_of_battery_, true)) {
        finding_ = "is down to " + percent((left + right) / 2) + " of its strength; change its battery";
    }
}

}  // namespace mirobridge
