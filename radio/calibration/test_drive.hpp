#pragma once

#include <vector>

#include "core/tracking/tracker.hpp"
#include "radio/calibration/drive_fit.hpp"
#include "radio/calibration/rig.hpp"
#include "radio/calibration/twitch.hpp"

namespace mirobridge::radio {

/// One robot on a rig: it sends throttles, follows the robot and what is around it, and keeps the log.
class TestDrive {
public:
    TestDrive(Rig& rig, Field field, int address, double throttle_step, const Twitch& twitch);

    /// Answers one picture. Throws a `RobotFailure` if the robot stays out of sight.
    void cycle(Throttle throttle);
    void hold(Throttle throttle, Seconds duration);
    /// Stops, and waits until it shows.
    void come_to_rest();
    /// Keeps the wheels stopped during long work. The robot has to be at rest.
    void pause_for(const std::function<void()>& work);
    /// Starts the log again. The robot has to be at rest.
    void clear_log() { log_ = {}; }

    Seconds time() const { return rig_->picture().time; }
    const Field& field() const { return field_; }
    const DriveLog& log() const { return log_; }
    bool seen() const { return seen_; }
    /// The axle's motion in the last picture.
    const Motion& motion() const { return motion_; }
    /// Its motion when a throttle sent now takes effect.
    Motion ahead() const;
    /// The centres of the other robots and the ball.
    const std::vector<Vec2>& obstacles() const { return obstacles_; }
    /// The gap that would be left around the robot if it spun at `place`.
    double clearance(Vec2 place) const;

    DriveEstimate estimate;

private:
    void look();

    Rig* rig_;
    Field field_;
    int address_;
    double throttle_step_;
    RobotId top_;
    Wiring wiring_;
    Tracker tracker_;
    Motion motion_;
    bool seen_ = false;
    Seconds last_seen_;
    Pose last_top_;
    std::vector<Vec2> obstacles_;
    DriveLog log_;
};

}  // namespace mirobridge::radio
