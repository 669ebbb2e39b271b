#pragma once

#include "config/lab.hpp"
#include "core/fit/play_log.hpp"
#include "core/loop/setup.hpp"

namespace mirobridge::comparison {

/// What recordings show of real robots, or of FIRASim, and the model to hold against it.
struct RecordedPlay {
    std::string name;        ///< of the first file
    std::string lab_path;    ///< of the lab that `setup` is from; empty for the one in the recording
    Team team = Team::blue;  ///< the lab's own
    Setup setup;
    PlayLog log;
    std::vector<std::string> warnings;
    bool robots_alike = false;  ///< one model holds for all of them, as in FIRASim
};

/// With no `lab`, it takes the one in the first recording. Throws an `Error` for a recording of another field or of
/// other robots, and for one with nothing but our own simulator in it.
RecordedPlay load_play(const std::vector<std::string>& paths, std::optional<config::Lab> lab);

}  // namespace mirobridge::comparison
