#include "core/control/speed_governor.hpp"

#include <utility>

#include "core/control/motor_map.hpp"

namespace mirobridge {
namespace {

constexpr double fastest_robot = 4.5;  ///< m/s at full throttle
constexpr double rise_from_rest = 2.8;
constexpr double rise_while_slow = 1.5;
/// The camera has to have time to show what the first throttle does.
constexpr Seconds first_wait{0.15};

}  // namespace

SpeedGovernor::SpeedGovernor(double speed_limit, double typical_throttle, double top_throttle, double least_step)
    : speed_limit_(speed_limit),
      lowest_(std::min(top_throttle, std::max(speed_limit / fastest_robot / 2, least_step))),
      highest_(top_throttle),
      ceiling_(std::clamp(speed_limit / fastest_robot, lowest_, highest_)),
      typical_(std::max(typical_throttle, lowest_)),
      safe_(highest_),
      rise_rate_(rise_from_rest) {}

Throttle SpeedGovernor::govern(Seconds now, Throttle wanted) {
    const Seconds elapsed = std::min(now - std::exchange(last_command_, now).value_or(now), Seconds(0.2));
    if (wanted == Throttle{}) return {};
    driven_for_ += elapsed;
    const bool waits = driven_for_ <= first_wait;
    if (!waits && (!breakaway_ || size_of(wanted) > ceiling_))
        ceiling_ = std::min(highest_, ceiling_ * std::exp(rise_rate_ * elapsed.count()));
    // Until it has moved, the throttle follows the ceiling up, to find where its motors start.
    const double scale = ceiling_ / (breakaway_ || waits ? std::max(ceiling_, size_of(wanted)) : size_of(wanted));
    return {wanted.left * scale, wanted.right * scale};
}

Throttle SpeedGovernor::pulsed(Seconds now, Throttle throttle) {
    // The first is long enough to start most robots.
    const Seconds pulse{pulse_end_ == long_ago ? 0.15 : 0.03};
    constexpr Seconds pause{0.09};
    const bool moving = now - last_moving_ < Seconds(0.4);
    const double sustained = moving ? safe_ : std::min(safe_, 1.25 * typical_);
    if (size_of(throttle) <= sustained) return throttle;
    const Throttle reduced = capped(throttle, sustained);
    if (moving) return reduced;
    // A pulse lasts until the next command, so a slow camera makes it longer, and the pause with it.
    if (pulse_end_ < pulse_start_) {
        if (now - pulse_start_ < pulse) return throttle;
        pulse_end_ = std::min(now, pulse_start_ + Seconds(0.1));
    } else if (now - pulse_end_ >= std::max(pause, 1.9 * (pulse_end_ - pulse_start_))) {
        pulse_start_ = now;
        return throttle;
    }
    return reduced;
}

void SpeedGovernor::see(const Pose& pose, Throttle throttle, Contact contact) {
    const bool moved = start_ && travel_between(*start_, pose, DriveModel{}.track).furthest() > 0.004;
    if (!start_ || throttle == Throttle{}) start_ = pose;
    peak_since_start_ = throttle == Throttle{} ? 0 : std::max(peak_since_start_, size_of(throttle));
    if (!moved || throttle == Throttle{}) return;
    last_moving_ = last_command_.value_or(long_ago);
    // The ceiling has run ahead of the picture. If it was pushed, the ceiling rises again when it stands.
    breakaway_ = ceiling_ = std::clamp(peak_since_start_, lowest_, ceiling_);
    rise_rate_ = contact == Contact::pushed ? rise_rate_ : 0;
}

void SpeedGovernor::learn(const Residual& residual) {
    // A robot that slows down shows the throttle of a moment ago.
    const double now = size_of(residual.throttle);
    const double throttle = std::max(now, std::exchange(last_throttle_, now));
    const double wheel_speed = residual.speed_of(residual.measured);
    if (wheel_speed >= still_speed) last_moving_ = residual.to;
    if (throttle == 0 || !breakaway_) return;

    const double peak = residual.peak_throttle;
    if (residual.contact == Contact::none && wheel_speed < 0.8 * speed_limit_ && peak > 0.95 * safe_)
        safe_ = std::min(highest_, safe_ * (wheel_speed < speed_limit_ / 2 ? 1.06 : 1.02));
    if (wheel_speed < still_speed) {
        const bool is_stuck = residual.contact == Contact::none && residual.to - last_moving_ > Seconds(0.15);
        if (is_stuck && peak > 0.95 * *breakaway_) breakaway_ = std::min(highest_, 1.2 * *breakaway_);
        ceiling_ = std::max(ceiling_, *breakaway_);
        // A robot that pushes against something says nothing of its speed once it is free.
        const bool may_push = residual.contact != Contact::none;
        rise_rate_ = !may_push ? rise_from_rest : ceiling_ < 1.5 * *breakaway_ ? rise_while_slow : 0.1;
        return;
    }
    const double speed = std::abs(residual.measured.forward()) / residual.duration().count();
    if (speed > 1.15 * speed_limit_ && residual.contact != Contact::pushed) {
        // A motor has a dead zone, so its speed falls by more than its throttle does.
        ceiling_ = std::clamp(std::min(ceiling_, throttle * std::sqrt(speed_limit_ / speed)), lowest_, highest_);
        // A robot that coasts, or is knocked, says nothing of its throttle.
        if (now > 0.8 * throttle && residual.measured.forward() * residual.nominal.forward() > 0) {
            safe_ = std::min(safe_, std::max(ceiling_, 0.8 * peak));
            // It may have been switched on late, so that it only seemed to need much throttle to start.
            breakaway_ = std::min(*breakaway_, safe_);
        }
    }
    rise_rate_ =
        residual.contact != Contact::pushed ? rise_while_slow * std::max(0.0, 1 - wheel_speed / speed_limit_) : 0;
}

}  // namespace mirobridge
