#pragma once

#include <deque>
#include <optional>
#include <string>

#include "core/safety/diagnosis.hpp"
#include "core/safety/probe.hpp"

namespace mirobridge {

/// Decides whether one real robot does as it is told.
///
///     driving ── its motion disagrees with its commands ──► probing ── it passes ──► driving
///     probing ── it fails, or driving ── it slides sideways ──► braking
///     braking ── it comes to rest ──► stopped ── `release` ──► driving
///     braking ── it slides sideways, or vanishes ──► handled ── it has stood for a second ──► driving
///     driving, probing ── it does not move with nothing in its way, or is far too fast ──► stopped
///
/// Its wheels turn only while `driving` or `probing`. Stopping them before the verdict is what tells a wrong robot from
/// one in a person's hand, since only that one goes on moving. Nothing counts while another robot can be pushing it.
class RobotSupervisor {
public:
    enum class State { driving, probing, braking, handled, stopped };

    /// What `judge` needs to know besides a residual.
    struct Context {
        bool blocked = false;  ///< a wall or the like is in the way of what it was told
        bool calibrated = false;
        std::optional<double> speed_limit;  ///< m/s to which it is held for lack of a calibration
    };

    State state() const { return state_; }
    /// What its wheels may do, when its strategy wants this.
    WheelSpeeds allowed(WheelSpeeds wanted) const;
    const Probe* probe() const { return state_ == State::probing ? &*probe_ : nullptr; }
    /// Why it is `stopped`. This follows the robot's name.
    const std::string& cause() const { return cause_; }
    /// Whether it has clearly failed to obey, though the reason may yet be harmless.
    bool is_failing() const;
    /// Whether it moves, with nothing near it, long after its last command to move.
    bool moves_untold() const;
    /// Whether it has rolled on for a long way since its wheels were stopped.
    bool runs_away() const;
    /// Whether it has clearly obeyed within the last second.
    bool obeys(Seconds now) const { return state_ == State::driving && now - last_obeyed_ < Seconds(1); }
    /// Its last few seconds.
    const std::deque<Residual>& residuals() const { return residuals_; }

    /// Each sighting, also while the robots are disarmed.
    void see(const TimedPose& sighting, bool armed);
    void judge(const Residual& residual, const Context& context);
    /// The user has armed.
    void release();
    /// Another robot is failing, so this one is probed as readily as one that has yet to prove itself.
    void doubt();

private:
    bool is_proven() const;
    Seconds patience() const;
    bool slides_sideways() const;
    void weigh(const Residual& residual, const Context& context);
    void watch_for_standstill(const Residual& residual, const Context& context);
    void watch_speed(const Residual& residual, const Context& context);
    void begin_probe(const Residual& residual, const Context& context);
    void follow_probe(const Residual& residual, const Context& context);
    void measure_drift(const Residual& residual);
    void watch_braking(const Residual& residual);
    void conclude(Seconds now);
    void become(State state, Seconds now);
    void stop(std::string_view cause);

    State state_ = State::driving;
    Seconds since_{};
    std::string cause_;
    std::deque<Residual> residuals_;

    double suspicion_ = 0;  ///< a cumulative sum of disagreement, in seconds
    Seconds suspected_since_{};
    Travel disobeyed_;  ///< the command that it disagreed with most lately
    std::optional<Probe> probe_;
    Seconds last_probe_ = long_ago;
    bool contradicted_ = false;  ///< in the last probe
    bool unresponsive_ = false;  ///< in the last probe, and since
    Seconds last_pardon_ = long_ago;
    Travel drift_;  ///< in all, since its wheels should have come to rest

    Seconds obeyed_for_{};  ///< since it was last handled, or failed
    Seconds last_obeyed_ = long_ago;
    Seconds last_told_to_move_ = long_ago;
    Seconds last_brisk_ = long_ago;  ///< when it last did more than creep, or was told to stand
    Seconds motionless_for_{};
    Seconds blocked_for_{};
    Seconds too_fast_for_{};
    double excess_travel_ = 0;  ///< m beyond what its model allows

    std::optional<TimedPose> last_seen_;
    TimedPose resting_{};  ///< where it has stood, and since when
};

}  // namespace mirobridge
