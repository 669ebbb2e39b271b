#pragma once

#include <vector>

#include "radio/calibration/body_calibration.hpp"
#include "radio/calibration/drive_log.hpp"

namespace mirobridge::radio {

/// How far a robot has driven and turned since the start of a log.
struct Odometer {
    double travel = 0;  ///< m
    double turn = 0;    ///< rad
};

/// A stretch of a log in which the robot was seen and free, and what it did there.
struct Stretch {
    std::size_t from = 0;  ///< samples
    std::size_t to = 0;
    Odometer seen;            ///< of the top's centre
    double acceleration = 0;  ///< m/s² straight ahead, as a root mean square
};

/// The usual seconds between its pictures.
double frame_period_of(const DriveLog& log);

/// Stretches of about `duration` that overlap by half.
std::vector<Stretch> stretches_of(const DriveLog& log, Angle front, Seconds duration);

/// The odometer of a model at each sample, driven by `throttles` alone. A wheel soon forgets its past, so errors in
/// the speeds do not add up, and the differences over a stretch can be compared with what was seen.
std::vector<Odometer> model_odometry(const DriveLog& log, const ThrottleHistory& throttles, const DriveModel& model,
                                     const Sensing& sensing);

/// What the model did over a stretch, less what was seen, for a top that is `axle_left` to the right of the axle's
/// middle.
Odometer miss_over(const Stretch& stretch, const std::vector<Odometer>& model, double axle_left);

}  // namespace mirobridge::radio
