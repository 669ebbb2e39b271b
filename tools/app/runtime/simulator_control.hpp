#pragma once

#include "tools/app/runtime/arenas.hpp"
#include "tools/app/runtime/logged_loop.hpp"

namespace mirobridge::runtime {

/// Moves simulated robots and the ball for the user. What is arranged waits for the next tick, so it works in a pause.
class SimulatorControl {
public:
    /// All have to outlive it.
    SimulatorControl(const Setup& setup, const Arenas& arenas, LoggedLoop& loop)
        : setup_(&setup), arenas_(&arenas), loop_(&loop) {}

    /// Serves the requests that are its own. Throws an `Error` that says why it cannot.
    void serve(const Request& request);
    /// Replaces what is arranged. With nothing, it is dropped.
    void arrange(std::optional<World> world) { arranged_ = std::move(world); }
    const std::optional<World>& arranged() const { return arranged_; }
    /// What the next tick will start from, to be changed.
    World& world_to_arrange();
    /// Before a tick: starts it from what is arranged.
    void commit();

private:
    void place(const request::PlaceRobot& place);
    void place(const request::PlaceBall& place);
    void restart_scene();

    const Setup* setup_;
    const Arenas* arenas_;
    LoggedLoop* loop_;
    std::optional<World> arranged_;
};

}  // namespace mirobridge::runtime
