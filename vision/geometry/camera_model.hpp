#pragma once

#include <array>

#include "core/geometry/vec2.hpp"
#include "vision/geometry/pixel.hpp"

namespace mirobridge::vision {

/// A pinhole camera with lens distortion, in OpenCV's conventions, placed over the field.
struct CameraModel {
    int width = 0;  ///< pixels; a calibration holds for one picture size
    int height = 0;
    double focal_x = 1;  ///< pixels
    double focal_y = 1;
    Pixel principal_point;
    double k1 = 0;  ///< a ray at radius r lands at r (1 + k1 r² + k2 r⁴ + k3 r⁶)
    double k2 = 0;
    double k3 = 0;
    double p1 = 0;  ///< tangential distortion
    double p2 = 0;
    Vec2 position;         ///< m, the point of the floor under the lens
    double elevation = 2;  ///< m from the floor to the lens
    /// Rows are the camera's right, down and forward directions on the field. The default looks straight down.
    std::array<std::array<double, 3>, 3> rotation{{{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};

    /// Where a point `above` metres over the floor shows in the picture.
    Pixel to_pixel(Vec2 point, double above) const;
    /// Where the ray through a pixel meets the level `above` metres over the floor.
    Vec2 to_field(Pixel pixel, double above) const;
    /// How many pixels inside the picture's edge a pixel lies; negative outside it.
    double inset(Pixel pixel) const;
    /// Whether a point is in the picture. Far outside it the lens's polynomial can fold back, so `to_pixel` cannot say.
    bool shows(Vec2 point, double above) const;
    /// The pixels that a metre covers near a point of the floor.
    double pixels_a_metre(Vec2 point) const;
    /// The same camera, with its picture enlarged.
    CameraModel scaled(double factor) const;
};

}  // namespace mirobridge::vision
