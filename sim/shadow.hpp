#pragma once

#include <deque>

#include "sim/simulator.hpp"

namespace mirobridge::sim {

/// How far the simulator is from reality. Each second it starts from the real world, is given the commands that the
/// real robots get, and is then compared with where they really are.
class Shadow {
public:
    static constexpr Seconds horizon{1};

    /// Robots of a team that is not `driven` go where the camera sees them.
    Shadow(const Setup& setup, PerTeam<bool> driven);

    /// Once a cycle: the tracked world, and the commands that answered it.
    void update(const World& world, std::span<const Command> commands);
    void restart();

    /// Where the simulator has things now.
    World prediction() const { return simulator_.truth(); }
    /// In metres: the median miss of the latest predictions for robots that moved. None before the first.
    std::optional<double> error() const;

private:
    void score(const World& world);

    PerTeam<bool> driven_;
    Simulator simulator_;
    std::optional<World> start_;
    Seconds last_time_{};
    std::deque<double> misses_;
};

}  // namespace mirobridge::sim
