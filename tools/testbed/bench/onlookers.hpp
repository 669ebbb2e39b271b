#pragma once

#include <string>

#include "tools/testbed/bench/latency.hpp"

namespace mirobridge::bench {

struct LoopTimes {
    Latency to_radio;  ///< from the camera's writing a frame until the guardian has its commands
    Latency whole;     ///< the same, and what follows: the referee, and copies for the console and the recording
};

struct OnlookerCost {
    LoopTimes headless;
    LoopTimes watched;
};

/// Times `run`'s own loop on a rendered clip, in turns: with no console and no recording, and then recording with
/// video while three of `browser` show the console, one of them frozen. `browser` takes Chromium's options.
/// Throws an `Error` if it cannot be run, or does not open the console.
OnlookerCost cost_of_onlookers(const std::string& browser, int rounds);

}  // namespace mirobridge::bench
