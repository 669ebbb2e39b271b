#pragma once

#include <deque>
#include <optional>
#include <string>

#include "core/geometry/pose.hpp"
#include "core/time.hpp"
#include "core/world/team.hpp"

namespace mirobridge::twin {

/// Someone puts a robot or the ball somewhere.
struct Placing {
    Seconds time{};
    std::optional<RobotId> robot;  ///< none for the ball
    Pose pose;
};

/// One line of `time,what,x,y,heading`, as `--truth` writes it.
std::optional<Placing> parse_placing(std::string line);

/// Reads such lines, and sorts them by time.
std::deque<Placing> load_starts(const std::string& path);

}  // namespace mirobridge::twin
