#pragma once

#include <string>

#include "radio/calibration/calibrate_body.hpp"

namespace mirobridge::plots {

/// As SVG: each wheel's curve, and the drive that checked the fit with what the model predicted of it.
std::string plot_body(const radio::BodyReport& report, const std::string& robot_name);

}  // namespace mirobridge::plots
