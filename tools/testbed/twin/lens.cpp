#include "tools/testbed/twin/lens.hpp"

#include "core/geometry/angle.hpp"

namespace mirobridge::twin {
namespace {

/// Tips a ray, given as its slope from straight down, along x and then along y.
Vec2 tipped_along_x(Vec2 slope, double angle) {
    const double depth = std::cos(angle) - slope.x * std::sin(angle);
    return Vec2{slope.x * std::cos(angle) + std::sin(angle), slope.y} / depth;
}

Vec2 tipped_along_y(Vec2 slope, double angle) {
    const Vec2 swapped = tipped_along_x({slope.y, slope.x}, angle);
    return {swapped.y, swapped.x};
}

}  // namespace

Vec2 Lens::floor_point(vision::Pixel pixel) const {
    const Vec2 seen = Vec2{pixel.x - centre.x, centre.y - pixel.y} / focal;
    const Vec2 slope = rotated(seen / (1 - barrel * dot(seen, seen)), Angle::from_radians(roll));
    return position + tipped_along_y(tipped_along_x(slope, tilt.x), tilt.y) * elevation;
}

vision::Pixel Lens::pixel_of(Vec2 point, double above) const {
    const Vec2 tipped = tipped_along_x(tipped_along_y((point - position) / (elevation - above), -tilt.y), -tilt.x);
    const Vec2 slope = rotated(tipped, Angle::from_radians(-roll));
    const Vec2 seen = slope * (2 / (1 + std::sqrt(1 + 4 * barrel * dot(slope, slope))));
    return {centre.x + focal * seen.x, centre.y - focal * seen.y};
}

}  // namespace mirobridge::twin
