#pragma once

// All that a strategy program in C++ includes. docs/how-to/strategy-cpp.md is its manual.

#include "core/strategy/actions.hpp"
#include "core/strategy/skills.hpp"
#include "core/strategy/strategy.hpp"

namespace mirobridge {

/// Plays `strategy` until mirobridge ends. Returns the status for `main` to return.
int play(Strategy& strategy);

/// For a program that says what to do step by step: drive, then wait. A program has one, and ends when mirobridge does.
class Script {
public:
    /// Waits until the robots may move.
    Script();

    /// As of the end of the last wait.
    const Situation& situation() const { return situation_; }

    /// Sets one robot's wheels from the next wait on, until they are set again.
    void drive(int number, WheelSpeeds wheels);
    /// Stops every robot from the next wait on.
    void stop() { orders_ = {}; }
    /// Lets the world run for `seconds`, to the nearest cycle and for one at least.
    /// Time in which the robots are stopped or disarmed does not count.
    void wait(double seconds);

private:
    /// Waits for the next cycle in which the robots may move, and returns how long the last one took.
    Seconds await_cycle();

    Situation situation_;
    Orders orders_{};
};

}  // namespace mirobridge
