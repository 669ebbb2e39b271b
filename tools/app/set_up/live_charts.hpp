#pragma once

#include <deque>

#include "core/control/wheels.hpp"
#include "core/world/observation.hpp"
#include "tools/experiments/plots/chart.hpp"

namespace mirobridge::set_up {

/// The last seconds of a calibration, to plot while it runs.
class LiveCharts {
public:
    /// True if that made a new point, which it does 15 times a second.
    bool add(const Observation& seen, Throttle sent);

    /// What was sent, and the speed of the robot that moves most.
    std::vector<plots::Chart> of_motors() const;
    /// Its speed, and its path.
    std::vector<plots::Chart> of_ball() const;

private:
    struct Sample {
        double time = 0;  ///< s from the first
        Throttle sent;
        double robot_speed = 0;
        std::optional<Vec2> ball;
        double ball_speed = 0;
    };

    std::optional<Observation> last_;
    std::deque<Sample> samples_;
};

}  // namespace mirobridge::set_up
