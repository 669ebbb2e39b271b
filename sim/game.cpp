#include "sim/game.hpp"

#include "core/loop/loop.hpp"
#include "sim/sim_arena.hpp"

namespace mirobridge::sim {

PerTeam<int> play_game(const Setup& setup, PerTeam<Strategy*> strategies, std::uint64_t seed, Seconds duration) {
    SimArena arena(setup, seed);
    Loop loop(setup, arena, strategies);
    while (loop.world().time < duration) {
        loop.sense();
        loop.act();
    }
    return loop.referee().score();
}

}  // namespace mirobridge::sim
