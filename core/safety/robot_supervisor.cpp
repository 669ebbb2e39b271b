#include "core/safety/robot_supervisor.hpp"

#include "core/control/motor_map.hpp"

namespace mirobridge {
namespace {

constexpr Seconds residuals_kept{3};
constexpr double clear_speed = 0.12;  ///< m/s, at which a motion's direction counts in full
/// An agreement below this adds to the suspicion, and one above takes from it. Unrelated motions agree by 0.
constexpr double fair_agreement = 0.55;
/// From the last moving command until a robot has rolled to rest.
constexpr Seconds braking_time{0.45};
/// Longer than a skid.
constexpr Seconds sliding_time{0.28};
/// For a hand to let go.
constexpr Seconds hands_off_time{1};

/// Swapped motors get the forward part of a curve right, so a probe on a straight would clear them.
Travel part_not_done(const Travel& told, const Travel& measured) {
    const bool only_turning = told.forward() * measured.forward() > 0 && told.turning() * measured.turning() < 0;
    return only_turning ? Travel{-told.turning(), told.turning()} : told;
}

}  // namespace

WheelSpeeds RobotSupervisor::allowed(WheelSpeeds wanted) const {
    // A probe never moves a robot that was meant to stand.
    if (state_ == State::probing && wanted != WheelSpeeds{}) return probe_->wheels();
    return state_ == State::driving ? wanted : WheelSpeeds{};
}

bool RobotSupervisor::is_failing() const {
    return state_ == State::braking || state_ == State::stopped || unresponsive_ ||
           motionless_for_ > patience() + Seconds(0.75);
}

bool RobotSupervisor::moves_untold() const {
    if (residuals_.empty()) return false;
    const Residual& last = residuals_.back();
    return last.contact != Contact::pushed && last.from - last_told_to_move_ > braking_time &&
           last.speed_of(last.measured) > clear_speed;
}

bool RobotSupervisor::runs_away() const {
    return drift_.forward() > 0.25 && drift_.sideways < 0.15 * drift_.forward();
}

bool RobotSupervisor::is_proven() const {
    return obeyed_for_ > Seconds(1.5);
}

/// How long it may stand against its commands before it is probed. One that has driven well may be pushing a robot
/// that the camera misses.
Seconds RobotSupervisor::patience() const {
    return Seconds(is_proven() ? 1 : 0.45);
}

void RobotSupervisor::see(const TimedPose& sighting, bool armed) {
    const auto& [now, pose] = sighting;
    const Seconds gap = last_seen_ ? now - last_seen_->time : Seconds::max();
    // An unseen robot is stopped after a quarter of a second, so it cannot have driven far.
    const double reach = 0.15 + (residuals_.empty() ? 0 : residuals_.back().speed_of(residuals_.back().measured) / 2);
    const bool put_down =
        gap > hands_off_time || (gap > Seconds(0.2) && distance(pose.position, last_seen_->pose.position) > reach);
    const bool was_hidden = gap > Seconds(0.35);
    const bool moved =
        distance(pose.position, resting_.pose.position) > 0.01 || (pose.heading - resting_.pose.heading).size() > 0.15;
    if (moved || was_hidden) resting_ = sighting;
    last_seen_ = sighting;

    if (state_ == State::stopped) return;
    if (armed && (put_down || (state_ == State::braking && was_hidden))) become(State::handled, now);
    if (state_ == State::handled && now - resting_.time >= hands_off_time) become(State::driving, now);
}

void RobotSupervisor::judge(const Residual& residual, const Context& context) {
    if (residuals_.empty()) last_brisk_ = residual.to;
    if (residual.throttle != Throttle{}) last_told_to_move_ = residual.to;
    residuals_.push_back(residual);
    while (residual.to - residuals_.front().from > residuals_kept) residuals_.pop_front();

    if (state_ == State::braking || state_ == State::stopped) measure_drift(residual);
    if (state_ == State::braking) return watch_braking(residual);
    if (state_ == State::handled || state_ == State::stopped) return;
    if (slides_sideways()) {
        contradicted_ = false;
        suspected_since_ = residual.to - 2 * sliding_time;
        become(State::braking, residual.to);
    } else if (state_ == State::probing) {
        follow_probe(residual, context);
    } else if (residual.contact != Contact::pushed) {
        weigh(residual, context);
    }
    if (state_ == State::driving || state_ == State::probing) watch_for_standstill(residual, context);
    if (state_ == State::driving && residual.contact != Contact::pushed) watch_speed(residual, context);
}

void RobotSupervisor::release() {
    if (state_ != State::handled) become(State::driving, since_);
    // People may have worked on it meanwhile.
    obeyed_for_ = motionless_for_ = {};
    unresponsive_ = false;
    last_pardon_ = last_probe_ = long_ago;
}

void RobotSupervisor::doubt() {
    obeyed_for_ = {};
}

/// Wheels cannot do that, so there is nothing to probe.
bool RobotSupervisor::slides_sideways() const {
    for (auto one = residuals_.rbegin(); one != residuals_.rend() && one->from >= since_; ++one) {
        const double sideways = std::abs(one->measured.sideways);
        if (one->contact != Contact::none || sideways < 0.6 * one->measured.furthest() ||
            sideways < 2 * still_speed * one->duration().count())
            return false;
        if (residuals_.back().to - one->from > sliding_time) return true;
    }
    return false;
}

void RobotSupervisor::weigh(const Residual& residual, const Context& context) {
    const double elapsed = residual.duration().count();
    const double speed = residual.speed_of(residual.measured);
    if (speed < still_speed || residuals_.size() < 2) return;
    if (residual.to - last_told_to_move_ > 2 * braking_time) {
        // Someone slides a robot that stands, as during a halt.
        if (speed > clear_speed) become(State::handled, residual.to);
        return;
    }

    double agrees = agreement(residual.nominal, residual.measured);
    if (context.blocked && agrees < fair_agreement && !opposes(residual.nominal, residual.measured)) return;
    // While the command swings, a small error in the delay looks like disobedience.
    const Residual& before = *std::next(residuals_.rbegin());
    const bool steady = agreement(before.nominal, residual.nominal) > fair_agreement;
    if (!steady && is_proven()) {
        agrees = std::max({agrees, agreement(before.nominal, residual.measured),
                           agreement({residual.throttle.left, residual.throttle.right}, residual.measured)});
    }
    if (suspicion_ == 0) suspected_since_ = residual.from;
    const double weight = std::min(1.0, speed / clear_speed) * (steady ? 1 : 0.5);
    suspicion_ = std::max(0.0, suspicion_ + (fair_agreement - agrees) * weight * elapsed);
    if (agrees < 0.2) disobeyed_ = part_not_done(residual.nominal, residual.measured);
    if (agrees > 0.8 && steady && suspicion_ == 0) {
        obeyed_for_ += residual.duration();
        last_obeyed_ = residual.to;
    }
    if (suspicion_ > (is_proven() ? 0.2 : 0.09)) begin_probe(residual, context);
}

void RobotSupervisor::watch_for_standstill(const Residual& residual, const Context& context) {
    // An uncalibrated motor may need a good third of its throttle to start, and gets that in pulses.
    double throttle = 0;
    for (const Residual& recent : residuals_) {
        if (residual.to - recent.to < Seconds(0.25) && residual.peak_throttle > 0)
            throttle = std::max(throttle, recent.peak_throttle);
    }
    // One that only creeps is too slow for its direction to be judged. If that goes on, it counts as standing.
    if (residual.speed_of(residual.measured) > still_speed || residual.throttle == Throttle{})
        last_brisk_ = residual.to;
    const bool creeps = residual.to - last_brisk_ > Seconds(2);
    const bool should_move =
        context.calibrated || creeps ? residual.speed_of(residual.nominal) > clear_speed : throttle > 0.36;
    if (residual.to - resting_.time < residual.duration() && !creeps) {
        motionless_for_ = blocked_for_ = {};
        unresponsive_ = false;
    } else if (size_of(residual.throttle) < 0.3 * throttle || residual.throttle == Throttle{}) {
        // A strategy that dithers between standing and starting sends twitches too short to move it.
        motionless_for_ = std::max(Seconds(0), motionless_for_ - residual.duration() / 2);
    } else if (should_move && residual.contact != Contact::pushed) {
        (context.blocked ? blocked_for_ : motionless_for_) += residual.duration();
    }

    if (motionless_for_ > patience() + Seconds(1.1)) {
        return stop(
            "does not move, and nothing is in its way; check its switch, its battery, its radio address and the radio "
            "format");
    }
    // A wrong robot may have pressed itself against a wall before there was much against it.
    const bool in_doubt = (!is_proven() || suspicion_ > 0.03) && residual.to - last_probe_ > Seconds(3);
    if (state_ != State::driving || motionless_for_ + (in_doubt ? blocked_for_ : Seconds(0)) <= patience()) return;
    disobeyed_ = {-residual.nominal.left, -residual.nominal.right};
    begin_probe(residual, context);
}

void RobotSupervisor::watch_speed(const Residual& residual, const Context& context) {
    const double elapsed = residual.duration().count();
    const double travel = std::abs(residual.measured.forward());
    const bool as_told = agreement(residual.nominal, residual.measured) > 0.8;
    if (context.calibrated) {
        // A sum of distances, since a robot in play is rarely fast for long.
        const double excess = travel - 1.25 * residual.nominal.furthest() - 0.08 * elapsed;
        if (as_told) excess_travel_ = std::max(0.0, excess_travel_ + (excess > 0 ? excess : excess / 4));
    } else if (context.speed_limit) {
        const bool too_fast = as_told && travel > (1.6 * *context.speed_limit + 0.2) * elapsed;
        too_fast_for_ = std::max(Seconds(0), too_fast_for_ + residual.duration() * (too_fast ? 1 : -0.2));
    }
    if (too_fast_for_ > Seconds(0.55) || excess_travel_ > 0.1)
        stop(
            "drives much faster than it is told to; check its battery and the radio format, then run `calibrate "
            "motors`");
}

void RobotSupervisor::begin_probe(const Residual& residual, const Context& context) {
    if (suspicion_ == 0) suspected_since_ = residual.from;
    state_ = State::probing;
    probe_.emplace(disobeyed_.furthest() > 0 ? disobeyed_ : residual.nominal, residual.to, context.calibrated);
}

void RobotSupervisor::follow_probe(const Residual& residual, const Context& context) {
    const Probe::Result result = probe_->observe(residuals_, context.blocked);
    if (result == Probe::Result::running) return;
    last_probe_ = residual.to;
    contradicted_ = result == Probe::Result::contradicted;
    unresponsive_ = result == Probe::Result::motionless;
    if (result == Probe::Result::passed) last_obeyed_ = residual.to;
    if (result == Probe::Result::abandoned || unresponsive_) {
        state_ = State::driving;
        suspicion_ /= 2;
    } else {
        become(result == Probe::Result::passed ? State::driving : State::braking, residual.to);
    }
}

void RobotSupervisor::measure_drift(const Residual& residual) {
    const Travel& measured = residual.measured;
    const bool counts = residual.from - since_ > braking_time && residual.to - since_ < Seconds(4);
    if (counts && residual.contact != Contact::pushed && residual.speed_of(measured) > still_speed)
        drift_ += {std::abs(measured.left), std::abs(measured.right), std::abs(measured.sideways)};
}

void RobotSupervisor::watch_braking(const Residual& residual) {
    const bool at_rest = residual.to - resting_.time > Seconds(0.25) && residual.to - since_ > braking_time;
    const bool is_overdue = residual.to - since_ > Seconds(2);
    if (drift_.sideways > 0.03 && drift_.sideways > 0.3 * drift_.forward()) {
        become(State::handled, residual.to);
    } else if (at_rest || is_overdue) {
        conclude(residual.to);
    }
}

/// The robot failed its probe, and came to rest with its wheels.
void RobotSupervisor::conclude(Seconds now) {
    std::vector<Residual> evidence;
    double measured = 0;
    double expected = 0;
    for (const Residual& residual : residuals_) {
        if (residual.from < suspected_since_ || residual.to > since_ || residual.contact == Contact::pushed) continue;
        evidence.push_back(residual);
        measured += residual.measured.furthest();
        expected += residual.expected.furthest();
    }
    // A robot that the camera misses can push this one back, but only slowly. It would hardly do so twice in a row.
    const bool is_sure = contradicted_ && drift_.furthest() < 0.1 && (!is_proven() || measured > 0.5 * expected);
    if (is_sure || now - last_pardon_ < Seconds(6)) return stop(likely_cause(evidence));
    last_pardon_ = now;
    become(State::handled, now);
}

void RobotSupervisor::become(State state, Seconds now) {
    if (state == State::handled || state == State::stopped) obeyed_for_ = {};
    state_ = state;
    since_ = now;
    suspicion_ = excess_travel_ = 0;
    motionless_for_ = blocked_for_ = too_fast_for_ = {};
    drift_ = disobeyed_ = {};
}

void RobotSupervisor::stop(std::string_view cause) {
    become(State::stopped, last_seen_->time);
    cause_ = cause;
}

}  // namespace mirobridge
