#pragma once

#include <optional>

#include "core/control/residual.hpp"

namespace mirobridge {

/// Holds a robot of unknown strength to a speed limit. Its throttle has a ceiling that starts low enough for the
/// fastest of robots, and rises only as far as the camera shows to be safe.
class SpeedGovernor {
public:
    /// `typical_throttle` brings a typical robot to the limit. `least_step` is the smallest that the radio can carry.
    SpeedGovernor(double speed_limit, double typical_throttle, double top_throttle, double least_step);

    double ceiling() const { return ceiling_; }
    /// The throttle at which the robot first moved.
    std::optional<double> breakaway() const { return breakaway_; }

    /// The throttle to send in place of `wanted`.
    Throttle govern(Seconds now, Throttle wanted);
    /// A robot that is not seen to move may yet be driving, if the picture is frozen or shows another. So it gets a
    /// high throttle only in pulses, which free a stuck motor and are too short to build up speed.
    Throttle pulsed(Seconds now, Throttle throttle);
    /// Each sighting until it has moved, with the throttle that it shows the effect of.
    void see(const Pose& pose, Throttle throttle, Contact contact);
    void learn(const Residual& residual);

private:
    double speed_limit_;
    double lowest_;
    double highest_;
    double ceiling_;
    double typical_;
    double safe_;  ///< more has made it too fast, so it gets more only in pulses, to start
    Seconds last_moving_ = long_ago;
    Seconds pulse_start_ = long_ago;
    Seconds pulse_end_ = long_ago;
    double rise_rate_;  ///< the share by which the ceiling grows in each second in which it holds the robot back
    std::optional<Seconds> last_command_;
    Seconds driven_for_{};
    double last_throttle_ = 0;
    std::optional<Pose> start_;
    double peak_since_start_ = 0;
    std::optional<double> breakaway_;
};

}  // namespace mirobridge
