#pragma once

#include <string>
#include <vector>

#include "core/strategy/team/team_settings.hpp"
#include "tools/experiments/matches/tournament.hpp"

namespace mirobridge::matches {

/// A search for better team parameters. Its result depends on the seed, and not on the number of threads.
struct Tuning {
    /// Where and against whom: each lacks only the strategy of `team`. Games take them in turn.
    std::vector<Tournament> trials;
    Team team = Team::blue;
    std::vector<std::string> only;  ///< sections or SECTION.KEY names; empty for every parameter
    int rounds = 10;
    int pairs = 12;           ///< of games in a round
    double spread = 0.12;     ///< of a change, as a share of its parameter's range
    double penalty_cost = 1;  ///< goals that a penalty given away counts for, scored or not
    std::uint64_t seed = 1;
};

struct Round {
    int number = 0;
    double mean_result = 0;  ///< goals a game, of the changed teams
    TeamSettings settings;   ///< the best guess after it
};

/// Game `number` of the search, for a team with these settings.
Tournament trial_game(const Tuning& tuning, const TeamSettings& settings, int number, std::uint64_t seed);

/// The team's lead in goals, less the cost of the penalties that it gave away. A robot stuck for 3 s counts as one.
double result_of(const Tuning& tuning, const Game& game);

/// An evolution strategy with mirrored sampling: each pair of games has the same seed, one with every parameter changed
/// at random and one with the opposite changes, and the parameters move toward the winners. Returns the last round's
/// settings. Throws an `Error` if `only` names something that there is not.
TeamSettings tune(TeamSettings start, const Tuning& tuning, const Running& running,
                  const std::function<void(const Round&)>& on_round);

}  // namespace mirobridge::matches
