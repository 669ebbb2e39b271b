#pragma once

#include "tools/experiments/matches/record.hpp"

namespace mirobridge::matches {

/// "game 3, seed 4: home 2, away 2, then 3 to 1 in the shoot-out"
std::string result_line(const Record& record);

/// A table of wins and statistics, with confidence intervals. There has to be at least one record.
std::string summary(const Heading& heading, std::span<const Record> records);

}  // namespace mirobridge::matches
