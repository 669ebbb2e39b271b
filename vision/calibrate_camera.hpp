#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vision/camera_calibration.hpp"
#include "vision/geometry/fit_camera.hpp"
#include "vision/teach/teach.hpp"

namespace mirobridge::vision {

/// All that the user says about one frame.
struct CalibrationRequest {
    std::optional<Corners> corners;
    CameraHints hints;
    TeachingInput teaching;
};

struct CalibrationResult {
    CameraCalibration calibration;
    FitQuality quality;
    std::vector<std::string> warnings;
};

/// Places the camera over the field and learns the looks, from one frame. It touches no file.
/// Throws an `Error` that names the cause if a corner or a click cannot be right.
CalibrationResult calibrate_camera(const Frame& frame, const Field& field, const CalibrationRequest& request);

}  // namespace mirobridge::vision
