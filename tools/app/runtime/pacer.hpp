#pragma once

#include "tools/app/runtime/arenas.hpp"
#include "tools/app/runtime/request.hpp"

namespace mirobridge::runtime {

/// The clock of our own simulator: its speed, pauses and single steps. Every other arena sets its own pace.
class Pacer {
public:
    /// `arenas` has to outlive it.
    explicit Pacer(const Arenas& arenas) : arenas_(&arenas) {}

    /// Serves the requests that are its own. Throws an `Error` that says why it cannot.
    void serve(const Request& request);
    void set_paused(bool paused) { paused_ = paused && arenas_->simulator() != nullptr; }

    /// Sleeps until the next cycle is due.
    void wait();
    /// Whether this cycle advances the game.
    bool take_tick() { return std::exchange(steps_wanted_, std::max(steps_wanted_ - 1, 0)) > 0 || !paused_; }

    bool paused() const { return paused_; }
    double speed() const { return arenas_->simulator() != nullptr ? speed_ : 1; }

private:
    const Arenas* arenas_;
    bool paused_ = false;
    int steps_wanted_ = 0;
    double speed_ = 1;
    Seconds next_tick_{};
};

}  // namespace mirobridge::runtime
