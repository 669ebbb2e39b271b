#pragma once

#include "vision/geometry/camera_model.hpp"
#include "vision/geometry/landmarks.hpp"
#include "vision/tops/look.hpp"

namespace mirobridge::vision {

/// All that `calibrate camera` measures for one camera.
struct CameraCalibration {
    CameraModel camera;
    Looks looks;
    std::vector<Landmark> landmarks;  ///< to notice a bumped camera by
};

}  // namespace mirobridge::vision
