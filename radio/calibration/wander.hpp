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

    enum class Moves {
        steps,
        rough,  ///< steps with spins, pivots and skids, to see the ends of the curves and the grip
        play,   ///< long curves, and smooth braking and reversing, which steps hardly show
    };
    struct Style {
        Seconds duration;
        double top_speed;        ///< m/s
        double extra_clearance;  ///< m of extra clearance for each metre that is predicted
        Moves moves = Moves::steps;
        double dither = 0.1;  ///< m/s that go to one wheel and the other by turns, to time the radio's frames
    };

    /// Ends at rest.
    void run(const Style& style);

private:
    struct Step {
        Throttle throttle;
        int ticks;                            ///< of the dither
        std::optional<WheelSpeeds> eased_to;  ///< in place of `throttle`: speeds to be reached as in play
    };

    Seconds tick() const;
    /// The throttle after `ticks` more ticks.
    Throttle throttle_of(const Step& step, const DriveState& state, int ticks) const;
    void take(const Step& step);
    /// Nothing if no step is safe.
    std::optional<Step> choose();
    /// `boldness` scales the speeds of play.
    Step propose(double kind, double boldness, const Motion& from);
    /// The least clearance that is left over on the way, after what `extra_clearance` takes.
    double margin(const Step& step, Seconds duration, DriveState state, double extra_clearance) const;
    double& visits(std::size_t wheel, double throttle);

    TestDrive* drive_;
    Style style_{};
    int ticks_ = 0;
    Random random_{1};
    std::array<std::array<double, 2 * SpeedCurve::intervals + 1>, 2> visits_{};  ///< ticks at each throttle
};

}  // namespace mirobridge::radio
