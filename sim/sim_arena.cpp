#include "sim/sim_arena.hpp"

#include "core/referee/kick_off.hpp"

namespace mirobridge::sim {
namespace {

/// The simulator knows robots by their tops, so strangers take the free numbers of the team that has fewer.
World with_strangers_named(World world, const Field& field) {
    const auto size = [&](Team team) {
        return std::ranges::count_if(world.robots, [&](const RobotState& robot) { return robot.id.team == team; });
    };
    RobotId id{size(Team::blue) < size(Team::yellow) ? Team::blue : Team::yellow, 0};
    for (const Stranger& stranger : world.strangers) {
        while (world.find(id) != nullptr) ++id.number;
        if (id.number >= field.robots_per_team) break;
        world.robots.push_back({{{stranger.position, Angle::of(stranger.velocity)}, stranger.velocity}, id});
    }
    return world;
}

}  // namespace

// Only the sum of the camera's and the radio's delay can be measured, or matters. The camera gets about half.
SimArena::SimArena(const Setup& setup, std::uint64_t seed)
    : field_(setup.field),
      blue_side_(setup.blue_side),
      frames_late_(static_cast<std::size_t>(setup.sensing.delay / 2 / period)),
      simulator_(setup, setup.sensing.delay - static_cast<double>(frames_late_) * period, seed) {}

void SimArena::enter(const World& world) {
    simulator_.forget_commands();
    place(world.robots.empty() ? kick_off_world(field_, blue_side_, Team::blue) : with_strangers_named(world, field_));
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
    simulator_.place(world);
    pictures_.clear();
    return true;
}

}  // namespace mirobridge::sim
