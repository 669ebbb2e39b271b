#pragma once

#include "vision/geometry/camera_model.hpp"
#include "vision/tops/look.hpp"

namespace mirobridge::vision {

/// All that `calibrate camera` measures for one camera.
struct CameraCalibration {
    CameraModel camera;
    Looks looks;
};

}  // namespace mirobridge::vision
