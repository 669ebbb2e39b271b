#include "core/safety/probe.hpp"

#include "core/safety/diagnosis.hpp"

namespace mirobridge {
namespace {

constexpr double probe_speed = 0.2;  ///< m/s
/// The longest that a robot's answer can come after its command is due to show, since the delay may be a guess.
constexpr Seconds answer_time{0.36};

/// How long both wheels have been driven in this way, which may have begun before the probe.
Seconds held_for(const Travel& told, const std::deque<Residual>& residuals) {
    const auto is_held = [&](Throttle throttle) {
        return std::min(throttle.left / told.left, throttle.right / told.right) >
               0.5 * std::max(std::abs(throttle.left / told.left), std::abs(throttle.right / told.right));
    };
    Seconds time{};
    for (auto one = residuals.rbegin(); one != residuals.rend() && is_held(one->throttle); ++one)
        time += one->duration();
    return time;
}

}  // namespace

Probe::Probe(const Travel& first, Seconds now, bool delay_is_known) : since_(now), delay_is_known_(delay_is_known) {
    const double forward = std::copysign(probe_speed, first.forward());
    const double turning = std::copysign(probe_speed, first.turning());
    moves_ = {{{forward, forward}, {-forward, -forward}, {-turning, turning}, {turning, -turning}}};
    if (agreement(first, {-turning, turning}) > agreement(first, {forward, forward}))
        std::rotate(moves_.begin(), moves_.begin() + 2, moves_.end());
}

Probe::Result Probe::observe(const std::deque<Residual>& residuals, bool blocked) {
    const Residual& residual = residuals.back();
    const Travel& measured = residual.measured;
    const Seconds age = residual.to - since_;
    if (residual.contact == Contact::pushed || (age > answer_time && residual.throttle == Throttle{}))
        return Result::abandoned;
    const Travel told{wheels().left, wheels().right};
    const double speed = residual.speed_of(measured);
    const bool moves = speed > still_speed;
    const bool both_turn =
        moves && std::min(std::abs(measured.left), std::abs(measured.right)) > 0.25 * measured.furthest();
    has_moved_ |= moves;
    if (!both_turn && age > Seconds(0.25)) boost_ = std::min(1.12 * boost_, 1.6);
    if (both_turn && speed > 2 * probe_speed) boost_ = std::max(0.9 * boost_, 0.7);
    agreeing_ = both_turn && !opposes(told, measured) && agreement(told, measured) > 0.4 ? agreeing_ + 1 : 0;
    if (agreeing_ == 2) return Result::passed;

    contradicting_for_ = moves && opposes(told, measured) ? contradicting_for_ + residual.duration() : Seconds(0);
    const bool has_answered = held_for(told, residuals) > (delay_is_known_ ? answer_time / 2 : answer_time);
    if (has_answered && contradicting_for_ > Seconds(blocked ? 0.35 : 0.15)) return Result::contradicted;
    if (has_answered && moves && agreeing_ == 0 && !blocked) unexplained_for_ += residual.duration();
    if (unexplained_for_ > Seconds(0.55)) return Result::unexplained;

    if (age < (moves ? 3 : blocked ? 1 : 1.5) * answer_time) return Result::running;
    if (move_ + 1 == moves_.size()) return has_moved_ ? Result::abandoned : Result::motionless;
    ++move_;
    since_ = residual.to;
    boost_ = 1;
    agreeing_ = 0;
    contradicting_for_ = {};
    return Result::running;
}

}  // namespace mirobridge
