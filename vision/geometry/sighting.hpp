#pragma once

#include <optional>

#include "vision/geometry/brightness.hpp"
#include "vision/geometry/camera_model.hpp"
#include "vision/geometry/marks.hpp"

namespace mirobridge::vision {

/// Where a mark really shows. Only its place across the line or wall is known.
struct Sighting {
    Mark mark;
    Pixel pixel;   ///< the middle of a line, or the foot of a wall
    Pixel across;  ///< a unit step across it, on the side of the mark's normal
    /// A white wall is a bright band. A mere step may be the floor's edge, but also the far side of a black wall.
    bool is_band = false;
    std::optional<Pixel> rim;  ///< where a wall's face ends and its top begins

    /// The pixels by which `expected` lies beyond what shows.
    double miss(Pixel expected) const { return (expected.x - pixel.x) * across.x + (expected.y - pixel.y) * across.y; }
};

/// Looks for a mark within `reach` metres of where the camera would show it. Paint is a bright ridge up to 3 cm wide,
/// and a wall's foot is the first clear rise on the way out from the floor.
std::optional<Sighting> sight(const Brightness& picture, const CameraModel& camera, const Mark& mark, double reach);

}  // namespace mirobridge::vision
