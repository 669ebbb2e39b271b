#pragma once

#include <vector>

#include "core/world/field.hpp"
#include "vision/frame.hpp"
#include "vision/geometry/camera_model.hpp"

namespace mirobridge::vision {

/// A sharp edge of a line or a wall, where it showed at calibration.
struct Landmark {
    int x = 0;
    int y = 0;
    int brighter_x = 1;  ///< one pixel along a row or a column, toward the edge's bright side
    int brighter_y = 0;
};

/// The strongest edge of a landmark's kind near its place.
struct EdgeReading {
    int offset = 0;     ///< pixels toward the bright side
    int step = 0;       ///< levels of brightness that it climbs
    int runner_up = 0;  ///< the same for the strongest one elsewhere
    int darkest = 255;  ///< of all that was read
    int brightest = 0;
};

/// The pixels that are as fine as an edge can be placed in a picture of this width.
constexpr int landmark_grain(int width) {
    return 1 + width / 1000;
}

/// Reads about 70 pixels. A landmark too near the picture's edge, or outside it, reads as nothing.
EdgeReading read_edge(const Frame& frame, const Landmark& landmark);

/// Edges all over the field that have no rival nearby, so that no change of light can make another the strongest.
std::vector<Landmark> choose_landmarks(const Frame& frame, const CameraModel& camera, const Field& field);

}  // namespace mirobridge::vision
