#pragma once

#include <memory>
#include <span>
#include <vector>

#include "config/lab.hpp"
#include "vision/camera_calibration.hpp"
#include "vision/vision_source.hpp"

namespace mirobridge::runtime {

/// Each camera's calibration, or none for ssl-vision. Throws an `Error` that says what to set or run if one is missing.
std::vector<vision::CameraCalibration> require_camera(const config::Lab& lab);

/// Whether the lab takes its time from the video.
bool in_lockstep(const config::Lab& lab);

/// The one that `camera.source` names. Throws an `Error` if it is not set, not calibrated, or cannot be opened.
std::unique_ptr<vision::VisionSource> open_vision_source(const config::Lab& lab);
/// The same, with what `require_camera` has returned.
std::unique_ptr<vision::VisionSource> open_vision_source(const config::Lab& lab,
                                                         std::span<const vision::CameraCalibration> calibrations);

}  // namespace mirobridge::runtime
