#include "sim/sim_arena.hpp"

namespace mirobridge::sim {

// Only the sum of the camera's and the radio's delay can be measured, or matters. The camera gets about half.
SimArena::SimArena(const Setup& setup, std::uint64_t seed)
    : robots_per_team_(setup.field.robots_per_team),
      frames_late_(static_cast<std::size_t>(setup.sensing.delay / 2 / period)),
      simulator_(setup, setup.sensing.delay - static_cast<double>(frames_late_) * period, seed) {}

void SimArena::enter(const World& world) {
    // The simulator knows robots by their tops.
    place(with_all_robots_named(world, robots_per_team_));
}

Report SimArena::observe() {
    while (pictures_.size() <= frames_late_) {
        simulator_.advance(period);
        simulator_.photograph(pictures_.emplace_back());
    }
    picture_ = std::move(pictures_.front());
    pictures_.pop_front();
    return {.observation = &picture_};
}

bool SimArena::place(const World& world) {
    simulator_.forget_commands();
    simulator_.place(world);
    pictures_.clear();
    return true;
}

}  // namespace mirobridge::sim
