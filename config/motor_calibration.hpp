#pragma once

#include <functional>

#include "config/calibration_file.hpp"
#include "config/lab.hpp"
#include "radio/calibration/body_calibration.hpp"

// The `motors` section of the calibration file.
namespace mirobridge::config {

radio::MotorCalibration read_motor_calibration(const Value& value);
Value to_value(const radio::MotorCalibration& calibration);

/// Lets `change` edit what the file holds now, as `update_calibration` does.
void update_motor_calibration(const Lab& lab, const std::function<void(radio::MotorCalibration&)>& change,
                              History history = History::keep);

}  // namespace mirobridge::config
