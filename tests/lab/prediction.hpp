#pragma once

#include <cstdint>

#include "core/loop/setup.hpp"

namespace mirobridge::test {

struct PredictionMiss {
    double quarter_second = 0;  ///< m, median
    double second = 0;          ///< m, median
    double mean_speed = 0;      ///< m/s, of the drive
};

/// Drives a correctly wired body of the twin from one random point to the next for 90 s, at up to 1 m/s and
/// steered with `steering`. Then, from many moments of that drive, the simulator is given the true state and the same
/// commands, with `model` and `delay`, and is compared with the truth.
PredictionMiss prediction_miss(std::uint64_t seed, int body, const DriveModel& steering, const DriveModel& model,
                               Seconds delay);

}  // namespace mirobridge::test
