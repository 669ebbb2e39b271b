#pragma once

#include "radio/calibration/body_calibration.hpp"
#include "radio/calibration/drive_log.hpp"

namespace mirobridge::radio {

/// The best guess at one robot so far.
struct DriveEstimate {
    DriveModel model;
    Mount mount;
    Sensing sensing;
};

/// A first model for a robot whose wheels start at the throttle `breakaway`.
DriveModel guess_model(double breakaway);

/// The first fit to a log. It tries several delays, since a wrong one is a trap that small steps do not leave.
DriveEstimate first_fit(const DriveLog& log, const DriveEstimate& guess);

/// Fits every figure to a log, starting from `estimate`. The `last` fit also finds which radio frames were lost.
DriveEstimate refit(const DriveLog& log, DriveEstimate estimate, bool last);

}  // namespace mirobridge::radio
