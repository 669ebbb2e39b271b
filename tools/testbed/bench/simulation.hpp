#pragma once

#include "core/time.hpp"
#include "core/world/field.hpp"

// Both count one core's processor time.
namespace mirobridge::bench {

/// With `factor` times the robots and the floor.
Field enlarged(Field field, int factor);

/// Frames of 1/60 s a second: commands in, physics, and a noisy picture out. Each robot gets random throttles, which
/// last half a second.
double simulator_frame_rate(const Field& field, int frames);

/// How many times faster than real time `default` plays a whole match against `chaser`.
double game_speed(const Field& field);

struct DecisionTime {
    Seconds median{};
    Seconds percentile_99{};
};

/// How long `default` takes to decide, on the wall clock, over two minutes against itself.
DecisionTime decision_time(const Field& field);

/// The processor time of one step of a covering flock, on a floor that grows with it so that its density stays the
/// same.
Seconds flock_step_time(int members);

}  // namespace mirobridge::bench
