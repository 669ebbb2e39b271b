#pragma once

#include "radio/calibration/drive_fit.hpp"

namespace mirobridge::radio {

/// Finds how late the robot took each step of the throttle. Jitter spreads these times evenly, a lost frame adds one
/// frame, and a burst adds several. Sets the estimate's delay, jitter, loss and burst, and returns the throttles as
/// the robot heard them, less the mean delay.
ThrottleHistory fit_link(const DriveLog& log, DriveEstimate& estimate);

}  // namespace mirobridge::radio
