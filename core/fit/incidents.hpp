#pragma once

#include "core/fit/play_log.hpp"
#include "core/loop/setup.hpp"

namespace mirobridge {

/// A time in which something went wrong on the field that no model predicts.
struct Incident {
    std::optional<RobotId> robot;  ///< none for the ball
    Seconds start{};               ///< on the clock of the run
    Seconds duration{};
};

/// The times in which a robot stood for a second or more, though its commands should have moved it. The longest first.
std::vector<Incident> find_stalls(const PlayLog& log, const Setup& setup);

/// The times in which a robot or the ball was not seen for a fifth of a second or more. The longest first.
std::vector<Incident> find_lost_sightings(const PlayLog& log);

}  // namespace mirobridge
