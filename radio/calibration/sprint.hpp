#pragma once

#include "radio/calibration/test_drive.hpp"

namespace mirobridge::radio {

/// Drives up and down the longest free lane, faster each time, as far as the robot can still brake in it. Raises the
/// model's top throttle to what this has shown. Returns the highest speed that was seen, or 0 if there was no room.
double sprint(TestDrive& drive);

}  // namespace mirobridge::radio
