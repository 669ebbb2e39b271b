#pragma once

#include <string>

#include "radio/calibration/calibrate_body.hpp"

namespace mirobridge::set_up {

/// What was measured, as indented lines for the terminal.
std::string describe(const radio::BodyReport& report);

/// Why play keeps below the robot's full throttle. Empty if it does not.
std::string describe_cap(const radio::BodyReport& report);

}  // namespace mirobridge::set_up
