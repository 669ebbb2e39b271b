#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/world/field.hpp"
#include "vision/frame.hpp"
#include "vision/geometry/camera_model.hpp"

namespace mirobridge::vision {

/// The playing area's corners as a person clicks them, clockwise from the top left.
using Corners = std::array<Pixel, 4>;

/// What the user knows about the camera.
struct CameraHints {
    std::optional<double> height;  ///< m from the floor to the lens
};

struct CameraFit {
    CameraModel camera;
    std::vector<std::string> warnings;
};

/// Places the camera over the field. Throws an `Error` that names the cause if the corners cannot be right.
CameraFit fit_camera(const Frame& frame, const Field& field, const std::optional<Corners>& corners,
                     const CameraHints& hints);

}  // namespace mirobridge::vision
