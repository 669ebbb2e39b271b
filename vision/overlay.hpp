#pragma once

#include <string>

#include "vision/bgr.hpp"
#include "vision/detect/detections.hpp"
#include "vision/geometry/camera_model.hpp"

namespace mirobridge {
struct Field;
}

namespace mirobridge::vision {

/// The frame in BGR, with the field's walls, the robots' outlines, fronts and numbers, and the ball drawn over it.
cv::Mat draw_overlay(const Frame& frame, const CameraModel& camera, const Field& field, const Detections& detections);

/// The bytes of a JPEG of the same, enlarged if small, with the field's lines too: a calibration to judge by eye.
std::string calibration_picture(const Frame& frame, const CameraModel& camera, const Field& field,
                                const Detections& detections);

}  // namespace mirobridge::vision
