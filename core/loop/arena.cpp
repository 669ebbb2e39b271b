#include "core/loop/arena.hpp"

#include "core/loop/input.hpp"

namespace mirobridge {

std::vector<RobotId> real_robots_in(const Arena& arena) {
    std::vector<RobotId> robots;
    for (const Team team : both_teams) {
        for (RobotId id{team, 0}; id.number < max_robots_per_team; ++id.number) {
            if (arena.is_real(id)) robots.push_back(id);
        }
    }
    return robots;
}

input::Enter input::entering(Mode mode, Arena& arena) {
    return {mode,  real_robots_in(arena), arena.ball_is_real(), arena.is_dry_run(), arena.is_placed_from_outside(),
            &arena};
}

}  // namespace mirobridge
