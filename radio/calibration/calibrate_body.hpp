#pragma once

#include "core/world/field.hpp"
#include "radio/calibration/drive_check.hpp"
#include "radio/calibration/twitch.hpp"

namespace mirobridge::radio {

struct BodyReport {
    BodyCalibration body;
    Angle front;
    double sprint_speed = 0;  ///< m/s, the highest on a straight line; 0 if it did not sprint
    DriveCheck check;         ///< on a drive that was not fitted to
    DriveCheck uncalibrated;  ///< the same drive, predicted by a typical robot that is wired like this one
};

/// Drives one twitched robot for about a minute, faster as its model gets better, and fits it.
/// Throws a `RobotFailure` if the robot cannot be driven, or no model fits it.
BodyReport calibrate_body(Rig& rig, const Field& field, int address, double throttle_step, const Twitch& twitch);

}  // namespace mirobridge::radio
