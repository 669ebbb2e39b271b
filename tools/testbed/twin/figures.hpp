#pragma once

#include "core/world/world.hpp"
#include "tools/testbed/twin/scenery.hpp"
#include "vision/tops/design.hpp"

namespace mirobridge::twin {

/// A robot or the ball, at the middle of the exposure of its own row.
struct Figure {
    Motion motion;                           ///< of a robot's top, or of the ball
    const vision::TopDesign* top = nullptr;  ///< null for the ball

    friend bool operator==(const Figure&, const Figure&) = default;
};

/// The pixels that a figure, its smear and its shadow can touch. They may lie outside the picture.
cv::Rect footprint(const Figure& figure, const Field& field, const Optics& optics);

/// Darkens the floor around a figure, within `area` of `colours`.
void cast_shadow(const Figure& figure, const Field& field, const Scenery& scenery, cv::Rect area,
                 cv::Mat_<cv::Vec3f>& colours);

/// Draws a figure over what is there, within `area` of `colours`.
void draw_figure(const Figure& figure, const Field& field, const Optics& optics, const Scenery& scenery, cv::Rect area,
                 cv::Mat_<cv::Vec3f>& colours);

}  // namespace mirobridge::twin
