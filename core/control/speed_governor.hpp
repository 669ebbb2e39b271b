#pragma once

#include <optional>

#include "core/control/residual.hpp"

namespace mirobridge {

/// Holds a robot of unknown strength to a speed limit. Its throttle has a ceiling that starts low enough for the
/// fastest of robots, and rises only as far as the camera shows to be safe.
class SpeedGovernor {
public:
    /// `least_step` is the smallest throttle that the radio can carry.
    SpeedGovernor(double speed_limit, double top_throttle, double least_step);

    double ceiling() const { return ceiling_; }
    /// The throttle at which the robot first moved.
    std::optional<double> breakaway() const { return breakaway_; }

    /// The throttle to send in place of `wanted`.
    Throttle govern(Seconds now, Throttle wanted);
    /// Each sighting until it has moved, with the throttle that it shows the effect of.
    void see(const Pose& pose, Throttle throttle, Contact contact);
    void learn(const Residual& residual);

private:
    double speed_limit_;
    double lowest_;
    double highest_;
    double ceiling_;
    double rise_rate_;  ///< the share by which the ceiling grows in each second in which it holds the robot back
    std::optional<Seconds> last_command_;
    Seconds driven_for_{};
    double last_throttle_ = 0;
    std::optional<Pose> start_;
    std::optional<double> breakaway_;
};

}  // namespace mirobridge
