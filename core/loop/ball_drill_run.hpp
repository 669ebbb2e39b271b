#pragma once

#include "core/fit/play_log.hpp"
#include "core/loop/loop.hpp"
#include "core/strategy/drills/ball_drill.hpp"

namespace mirobridge {

/// Plays a `BallDrill` in an arena, under the same supervision as a game, and logs it. It arms at the first picture,
/// and stops the wheels when it is destroyed.
class BallDrillRun {
public:
    /// `numbers` are the robots of `team` that may move.
    BallDrillRun(const Setup& setup, Arena& arena, Team team, const std::vector<int>& numbers, std::uint64_t seed = 1);
    BallDrillRun(const BallDrillRun&) = delete;
    BallDrillRun& operator=(const BallDrillRun&) = delete;
    ~BallDrillRun() { arena_.leave(); }

    /// A cycle, as the loop's. `act` throws an `Error` if it cannot go on.
    void sense() { saw_picture_ = loop_.sense(); }
    void act();

    bool is_finished() const;
    /// "strikes: 7, pushes: 0".
    std::string progress() const;
    std::vector<std::string> take_warnings();
    const Observation& observation() const { return loop_.observation(); }
    const PlayLog& log() const { return log_; }

private:
    void check_field();

    Arena& arena_;
    Team team_;
    std::vector<int> numbers_;
    BallDrill drill_;
    Loop loop_;
    PlayLog log_;
    bool saw_picture_ = false;
    bool has_armed_ = false;
    Seconds complete_at_{};  ///< when the ball and one of the robots were last on the field
};

}  // namespace mirobridge
