#pragma once

#include <vector>

#include "radio/calibration/drive_fit.hpp"

namespace mirobridge::radio {

/// How well a model predicts a drive from its throttles alone.
struct DriveCheck {
    double quarter_second = 0;  ///< m, the median miss
    double second = 0;          ///< m, the median miss
    std::vector<Vec2> seen;
    std::vector<std::vector<Vec2>> predictions;  ///< one second each, end to end
};

/// Checks the part of the log from `since`.
DriveCheck check_drive(const DriveLog& log, const DriveEstimate& estimate, Seconds since);

}  // namespace mirobridge::radio
