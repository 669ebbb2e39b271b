#pragma once

#include "radio/calibration/drive_fit.hpp"

namespace mirobridge::radio {

/// Finds `Sensing::shutter`. A rolling shutter makes a robot seem faster while it drives the way that the rows are
/// read, and slower the other way. Zero if that cannot be told from chance.
Vec2 fit_shutter(const DriveLog& log, const DriveEstimate& estimate);

}  // namespace mirobridge::radio
