#pragma once

#include "config/lab.hpp"
#include "core/world/ball_model.hpp"
#include "radio/calibration/body_calibration.hpp"

// The `motors` and `ball` sections of the calibration file.
namespace mirobridge::config {

/// Empty if the lab has none.
radio::MotorCalibration read_motor_calibration(const Lab& lab);
Value to_value(const radio::MotorCalibration& calibration);

/// A typical ball if the lab has none.
BallModel read_ball_calibration(const Lab& lab);
Value to_value(const BallModel& ball);

}  // namespace mirobridge::config
