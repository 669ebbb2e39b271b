#pragma once

#include "radio/calibration/body_calibration.hpp"
#include "radio/calibration/drive_log.hpp"

namespace mirobridge::radio {

/// Finds the front, how far ahead the axle is, and the side slip, from the fact that an axle barely moves sideways.
void fit_mount(const DriveLog& log, Mount& mount, double& side_slip);

/// Finds the camera's noise from what is left of the poses after differencing them three times.
void measure_noise(const DriveLog& log, Sensing& sensing);

}  // namespace mirobridge::radio
