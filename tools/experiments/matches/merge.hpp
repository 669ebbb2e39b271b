#pragma once

#include "tools/experiments/matches/record.hpp"

namespace mirobridge::matches {

/// The games of one tournament, from any number of files.
struct Merged {
    Heading heading;
    std::vector<Record> records;  ///< in their order, each once
    std::vector<std::string> warnings;
    std::string missing;  ///< "3, 7-9"; empty if none is
};

/// Throws an `Error` for a line that is no game, a game of another tournament, or two results for one game.
Merged merge(const std::vector<std::string>& paths);

}  // namespace mirobridge::matches
