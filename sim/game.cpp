#include "sim/game.hpp"

#include "core/error.hpp"
#include "core/loop/loop.hpp"
#include "sim/sim_arena.hpp"

namespace mirobridge::sim {

GameResult play_game(const Setup& setup, PerTeam<Strategy*> strategies, std::uint64_t seed,
                     const GameOptions& options) {
    SimArena arena(setup, seed);
    Loop loop(setup, arena, strategies);
    if (!options.free_play) loop.rule({Ruling::Kind::start_match, seed % 2 == 1 ? Team::blue : Team::yellow});
    const RefereeState& referee = loop.referee();
    StatisticsCollector collector(setup.field, setup.ball);
    while (options.free_play ? loop.world().time < *options.free_play : referee.phase != Phase::over) {
        loop.sense();
        // Taken now, since a call puts everything somewhere else.
        const World truth = arena.truth();
        collector.watch(truth, arena.take_touches(), loop.commands(), referee);
        loop.act();
        collector.note_calls(referee);
        if (loop.stopped()) throw Error(loop.arming().cause());
        loop.take_notices();
        if (options.observer) options.observer(truth, loop.commands(), referee);
    }
    return {referee.score,  referee.shoot_out_score, referee.winner,
            referee.period, collector.played(),      collector.statistics()};
}

}  // namespace mirobridge::sim
