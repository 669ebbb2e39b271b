#pragma once

#include <string>

#include "radio/calibration/calibrate_body.hpp"
#include "tools/experiments/plots/chart.hpp"

namespace mirobridge::plots {

/// Each wheel's curve, and the drive that checked the fit with what the model predicted of it.
std::vector<Chart> charts_of(const radio::BodyReport& report, const std::string& robot_name);

}  // namespace mirobridge::plots
