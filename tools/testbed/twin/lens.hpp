#pragma once

#include "core/geometry/vec2.hpp"
#include "vision/geometry/pixel.hpp"

namespace mirobridge::twin {

/// The twin's camera. It shares no code with the model that `calibrate camera` fits, so that a fault in one
/// cannot hide behind the same fault in the other.
struct Lens {
    int width = 640;
    int height = 480;
    double focal = 700;  ///< pixels
    vision::Pixel centre{319.5, 239.5};
    /// The division model: a pixel at radius r from the centre, in focal lengths, looks along r / (1 − barrel r²).
    double barrel = 0;
    Vec2 position;         ///< m, the point of the floor under it
    double elevation = 2;  ///< m
    double roll = 0;       ///< rad about the optical axis
    Vec2 tilt;             ///< rad away from straight down, toward +x and +y

    /// The point of the floor that a pixel shows.
    Vec2 floor_point(vision::Pixel pixel) const;
    /// Where a point `above` metres over the floor shows.
    vision::Pixel pixel_of(Vec2 point, double above) const;

    /// The point `above` metres up the ray that ends on the floor at `floor`.
    Vec2 up_the_ray(Vec2 floor, double above) const { return floor + (position - floor) * (above / elevation); }
};

}  // namespace mirobridge::twin
