#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/loop/arena.hpp"

namespace mirobridge::recording {

struct Difference {
    Seconds time{};
    RobotId robot;
    std::optional<Command> recorded;  ///< none if the robot had no command
    std::optional<Command> replayed;
};

struct ReplayResult {
    std::int64_t cycles = 0;                    ///< that gave the recorded commands, to the last bit
    Seconds time{};                             ///< of the last of them
    std::optional<Difference> difference;       ///< the first, at which the replay ended
    std::vector<std::string> recorded_answers;  ///< the programs and clients whose orders were taken as recorded
    std::vector<std::string> warnings;
};

/// Feeds a recording's observations and inputs to a new loop, and compares its commands with the recorded ones. A
/// `strategy`, as for `--strategy`, plays the lab's own team throughout. It opens no camera, radio or port, and runs no
/// program that the recording names. Throws an `Error` if the recording cannot be replayed.
ReplayResult replay(const std::string& path, const std::string& strategy = {});

}  // namespace mirobridge::recording
