#pragma once

#include "core/control/drive_model.hpp"
#include "core/world/sensing.hpp"
#include "tools/testbed/twin/lab_settings.hpp"

namespace mirobridge::test {

struct PredictionMiss {
    double quarter_second = 0;  ///< m, median
    double second = 0;          ///< m, median
    double mean_speed = 0;      ///< m/s, of the drive
};

/// Drives the lone robot of `settings`, correctly wired, from one random point to the next for 40 s at up to 1 m/s.
/// From many moments of that drive, the simulator is given the true state and the same commands, and is compared with
/// the truth.
PredictionMiss prediction_miss(twin::LabSettings settings, const DriveModel& model, const Sensing& sensing);

}  // namespace mirobridge::test
