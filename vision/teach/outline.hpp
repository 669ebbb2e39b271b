#pragma once

#include "core/geometry/pose.hpp"
#include "core/world/field.hpp"
#include "vision/detect/patch.hpp"
#include "vision/frame.hpp"
#include "vision/geometry/camera_model.hpp"

namespace mirobridge::vision {

/// The square that a top's paint fills.
struct Outline {
    Pose pose;
    double size = 0;  ///< m
};

/// Corrects a rough click: centres it on the paint, and squares it with the paint's edges. What the picture does not
/// settle stays as it was clicked.
Outline find_outline(const Frame& frame, const CameraModel& camera, const Field& field, const Pose& click);

}  // namespace mirobridge::vision
