#pragma once

#include "radio/calibration/body_calibration.hpp"
#include "radio/calibration/drive_log.hpp"
#include "radio/calibration/motor_curves.hpp"

namespace mirobridge::radio {

/// The best guess at one robot so far.
struct DriveEstimate {
    DriveModel model;
    Mount mount;
    Sensing sensing;
    MotorCurves curves;  ///< from which the curves of open-loop motors come
};

/// A first model for a robot whose wheels start at the throttle `breakaway`.
DriveModel guess_model(double breakaway);

/// Fits a robot both as open-loop motors and as a speed loop, and says which explains its log better.
class DriveFit {
public:
    /// The first fit, to spins. It tries several starts, since a wrong delay or ramp is a trap that small steps do not
    /// leave.
    DriveFit(const DriveLog& log, const DriveEstimate& guess);

    /// Fits to a longer log. A `thorough` fit also finds what the radio did to each step.
    void refit(const DriveLog& log, bool thorough);
    const DriveEstimate& best() const { return candidates_.front(); }

private:
    double twitch_;                          ///< the throttle at which the robot first moved
    std::vector<DriveEstimate> candidates_;  ///< the best first
};

}  // namespace mirobridge::radio
