#pragma once

#include <array>

#include "core/strategy/strategy.hpp"

// SimuroSot's conventions. 11 a side has whole pixels with y down, whole degrees growing clockwise, and the keeper
// last.
namespace mirobridge::simurosot {

inline constexpr int robots_a_side = 11;

struct ScreenPose {
    int x = 0;
    int y = 0;
    int angle = 0;
};

/// A pose on `field` as the screen shows it. Any field fills the screen's playing area.
ScreenPose on_screen(const Field& field, const Pose& pose);

/// Our number for the robot that SimuroSot lists at `index`, counted from 0.
constexpr int number_at(int index) {
    return (index + 1) % robots_a_side;
}

/// What a league's largest commands mean.
struct Scale {
    double top_speed = 0;  ///< m/s with both wheels at the largest; 0 for what suits the league
    double top_spin = 0;   ///< rad/s with one of them in reverse; 0 for what suits the league
};

enum class League { eleven_a_side, five_a_side };

/// Wheel speeds for commands in the league's units. Ones beyond its range count as the largest.
WheelSpeeds commanded_speeds(WheelSpeeds commands, League league, const Scale& scale, const Limits& limits);

/// Thins the frames out to the rate that a strategy's gains assume.
class Cadence {
public:
    explicit Cadence(double rate) : period_(1 / rate) {}

    /// Whether the strategy has a cycle at `time`.
    bool is_due(Seconds time);

private:
    Seconds period_;
    Seconds next_{};
};

}  // namespace mirobridge::simurosot
