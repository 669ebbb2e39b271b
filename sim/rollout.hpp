#pragma once

#include <vector>

#include "core/fit/episodes.hpp"

namespace mirobridge::sim {

/// One thing's way through an episode, as it was seen and as it is simulated.
struct Track {
    struct Sample {
        Seconds since_start{};
        Pose seen;
        Pose simulated;

        double miss() const { return distance(seen.position, simulated.position); }
    };

    std::optional<RobotId> robot;  ///< none for the ball
    std::vector<Sample> samples;   ///< about 15 a second; which they are does not depend on the model
};

/// Restarts the simulator at the start of an episode, and feeds it the commands that were sent. The ball's track is
/// the first, if it takes part.
std::vector<Track> roll_out(const Episode& episode, const PlayLog& log, const Setup& setup);

/// In metres, at the end: of the ball if it takes part, and otherwise of the robot that is furthest off.
double final_miss(const std::vector<Track>& tracks);

}  // namespace mirobridge::sim
