#pragma once

#include "radio/calibration/body_calibration.hpp"
#include "radio/calibration/rig.hpp"

namespace mirobridge::radio {

/// What turning each wheel a little shows.
struct Twitch {
    Seconds began{};
    RobotId top;
    Wiring wiring;
    Mount mount;           ///< roughly
    double breakaway = 0;  ///< roughly, the throttle at which the stickier wheel starts
};

/// Nudges each motor of one address in turn, and sees which top pivots, and about which wheel.
/// Throws a `RobotFailure` with the likely causes if that does not happen.
Twitch twitch(Rig& rig, int address, double throttle_step);

}  // namespace mirobridge::radio
