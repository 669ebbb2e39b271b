#pragma once

#include <cstdint>

#include "core/loop/setup.hpp"
#include "core/strategy/strategy.hpp"

namespace mirobridge::sim {

/// Free play in the simulator, as fast as it goes. Returns the score, which the seed decides.
PerTeam<int> play_game(const Setup& setup, PerTeam<Strategy*> strategies, std::uint64_t seed,
                       Seconds duration = Seconds(600));

}  // namespace mirobridge::sim
