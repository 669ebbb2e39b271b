#pragma once

#include <optional>
#include <string>

#include "core/control/control_settings.hpp"
#include "core/control/drive_monitor.hpp"
#include "core/control/limits.hpp"

namespace mirobridge {

/// What is known of one robot's body.
struct Body {
    DriveModel model;
    bool calibrated = false;
    double throttle_step = 0;  ///< the finest change that its radio can carry
};

/// Drives one robot: turns wanted wheel speeds into throttles, and knows which of them are still on their way.
/// All times are picture times: a throttle sent in answer to the frame of time t shows from t + `delay`.
class Driver {
public:
    Driver(const Body& body, bool real, Seconds delay, const ControlSettings& settings);

    const Limits& limits() const { return limits_; }

    /// Where its commands take a robot between two moments, or nothing if its model is only a guess.
    std::optional<Motion> expected(const Motion& motion, Seconds from, Seconds to) const;
    /// The robot at the moment when a throttle sent now takes effect.
    Motion ahead(const Motion& motion, Seconds now) const;

    /// Learns from a sighting. `free` says that nothing is near enough to hold the robot back.
    void watch(Seconds now, const Pose& seen, bool free);
    /// The throttle to send now. Wanting zero on both wheels gives a plain stop.
    Throttle command(Seconds now, const Motion& ahead, WheelSpeeds wanted);
    /// Forgets the throttles on their way, as when the world jumps.
    void restart();

    std::optional<std::string> take_finding();
    const DriveModel& model() const { return monitor_ ? monitor_->model() : body_.model; }

private:
    Throttle throttle_for(const Motion& ahead, WheelSpeeds wanted) const;

    Body body_;
    bool trusted_;  ///< the model is the robot's own
    Seconds delay_;
    bool predict_;
    double top_throttle_;
    Limits limits_;
    ThrottleHistory throttles_;
    std::optional<DriveMonitor> monitor_;
};

}  // namespace mirobridge
