#pragma once

#include <string>
#include <vector>

#include "core/geometry/vec2.hpp"
#include "vision/tops/look.hpp"

namespace mirobridge::vision {

/// A rectangle of one colour on a top, in metres from the top's centre: x is ahead and y is to the left.
struct TopPatch {
    Vec2 from;  ///< its rear right corner
    Vec2 to;    ///< its front left corner
    std::string colour_name;
    Rgb colour;
};

/// A top as it is printed.
struct TopDesign {
    RobotId id;
    double size = 0.075;  ///< m, the side of the square
    Rgb background;
    std::vector<TopPatch> patches;

    /// The patch at a point given in metres from the centre, or null for the background.
    const TopPatch* patch_at(Vec2 point) const;
    /// Beyond the square, the background goes on.
    Rgb colour_at(Vec2 point) const;
};

/// What a camera would make of a printed top.
TopLook look_of(const TopDesign& design);

/// An A4 page with the tops at true size, fronts up. The page grows if they need more room.
std::string to_svg(const std::vector<TopDesign>& designs);

}  // namespace mirobridge::vision
