#pragma once

#include <array>

#include "core/geometry/vec2.hpp"
#include "vision/geometry/pixel.hpp"

namespace mirobridge::vision {

/// A pinhole camera with radial distortion, in OpenCV's conventions, placed over the field.
struct CameraModel {
    int width = 0;  ///< pixels; a calibration holds for one picture size
    int height = 0;
    double focal_x = 1;  ///< pixels
    double focal_y = 1;
    Pixel principal_point;
    double k1 = 0;  ///< a ray at radius r lands at r (1 + k1 r² + k2 r⁴)
    double k2 = 0;
    Vec2 position;         ///< m, the point of the floor under the lens
    double elevation = 2;  ///< m from the floor to the lens
    /// Rows are the camera's right, down and forward directions on the field. The default looks straight down.
    std::array<std::array<double, 3>, 3> rotation{{{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};

    /// Where a point `above` metres over the floor shows in the picture.
    Pixel to_pixel(Vec2 point, double above) const;
    /// Where the ray through a pixel meets the level `above` metres over the floor.
    Vec2 to_field(Pixel pixel, double above) const;
};

}  // namespace mirobridge::vision
