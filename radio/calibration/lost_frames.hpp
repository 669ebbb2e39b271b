#pragma once

#include "radio/calibration/drive_fit.hpp"

namespace mirobridge::radio {

/// What a robot heard, as opposed to what it was sent.
struct Reception {
    ThrottleHistory throttles;
    double loss = 0;  ///< the share of radio frames that it missed
};

/// A lost frame shows only at a step in the throttle, which the robot then takes one frame late. Each step that is
/// large enough to tell is tried both ways.
Reception find_lost_frames(const DriveLog& log, const DriveEstimate& estimate);

}  // namespace mirobridge::radio
