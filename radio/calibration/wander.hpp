#pragma once

#include <array>
#include <optional>

#include "core/random.hpp"
#include "radio/calibration/test_drive.hpp"

namespace mirobridge::radio {

/// Drives about in steps of constant throttle, preferring throttles that it has seen little of. It takes only steps
/// after which, by the model so far, the robot can coast to rest clear of everything.
class Wander {
public:
    explicit Wander(TestDrive& drive) : drive_(&drive) {}

    struct Style {
        Seconds duration;
        double top_speed;        ///< m/s
        double extra_clearance;  ///< m of extra clearance for each metre that is predicted
        bool rough = false;      ///< with spins, pivots and skids, to see the ends of the curves and the grip
    };

    /// Ends at rest.
    void run(const Style& style);

private:
    struct Step {
        Throttle throttle;
        Seconds duration;
        std::optional<WheelSpeeds> eased_to;  ///< in place of `throttle`: speeds to be reached as in play
    };

    Throttle throttle_of(const Step& step, const Motion& motion) const;
    Step choose(const Style& style);
    Step propose(const Style& style, double kind, const Motion& from);
    /// The least clearance that is left over on the way, after what `extra_clearance` takes.
    double margin(const Step& step, Motion motion, double extra_clearance) const;
    double& visits(std::size_t wheel, double throttle);

    TestDrive* drive_;
    Seconds play_from_{};
    Random random_{1};
    std::array<std::array<double, 2 * SpeedCurve::intervals + 1>, 2> visits_{};  ///< seconds at each throttle
};

}  // namespace mirobridge::radio
