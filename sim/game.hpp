#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "core/loop/setup.hpp"
#include "core/strategy/strategy.hpp"
#include "sim/statistics_collector.hpp"

namespace mirobridge::sim {

struct GameResult {
    PerTeam<int> score;
    PerTeam<int> shoot_out_score;
    std::optional<Team> winner;
    Period ended_in = Period::free_play;
    Seconds played{};  ///< with the clock running
    PerTeam<TeamStatistics> statistics;
};

struct GameOptions {
    std::optional<Seconds> free_play;  ///< play this long with no fouls, in place of a match
    /// Called after every cycle, with what the simulator knows and the strategies do not.
    std::function<void(const World& truth, std::span<const Command> commands, const RefereeState& referee)> observer;
};

/// A whole match in the simulator under the setup's rules, as fast as it goes. The seed decides everything, the team
/// that kicks off included. Throws an `Error` if a strategy fails.
GameResult play_game(const Setup& setup, PerTeam<Strategy*> strategies, std::uint64_t seed,
                     const GameOptions& options = {});

}  // namespace mirobridge::sim
