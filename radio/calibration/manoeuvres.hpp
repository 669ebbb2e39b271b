#pragma once

#include "radio/calibration/test_drive.hpp"

// What a robot can safely be made to do before anything is known of its motors.
namespace mirobridge::radio {

/// Creeps to open ground, unless it stands there. Throws a `RobotFailure` if there is none that it can reach.
/// A robot whose model has been `fitted` is steered with it.
void seek_open_ground(TestDrive& drive, bool fitted);

/// Spins on the spot, both ways, up and down through the throttles: every speed is seen with no run-up. It stops short
/// of a spin that the camera cannot follow, and sets the model's top throttle there.
void spin_through_throttles(TestDrive& drive);

}  // namespace mirobridge::radio
