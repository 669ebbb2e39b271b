#pragma once

#include <opencv2/core/mat.hpp>

#include "tools/testbed/twin/optics.hpp"

namespace mirobridge::twin {

/// What never moves, for each pixel.
struct Scenery {
    cv::Mat_<cv::Vec2f> floor_points;  ///< of the pixels' top left corners, so one more each way
    cv::Mat_<cv::Vec3f> colours;       ///< red, green and blue of the empty field, before any light
    cv::Mat_<cv::Vec2f> light;         ///< what a colour is multiplied by, and the glare that is then added

    /// The floor point at `across` and `down`, each from 0 to 1, within a pixel.
    Vec2 floor_point(int x, int y, double across, double down) const {
        const auto at = [&](int column, int row) {
            const cv::Vec2f& point = floor_points(row, column);
            return Vec2{point[0], point[1]};
        };
        return at(x, y) + (at(x + 1, y) - at(x, y)) * across + (at(x, y + 1) - at(x, y)) * down;
    }
};

/// The floor with its lines, the walls with their white faces and dark tops, and the room around them.
Scenery paint_scenery(const Field& field, const Optics& optics);

}  // namespace mirobridge::twin
