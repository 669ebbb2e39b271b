#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry/shape.hpp"
#include "core/world/field.hpp"

namespace mirobridge {

/// From the nearest side, end or corner triangle, as if the goals were walled up.
inline Clearance clearance_from_walls(Vec2 half_size, double corner, Vec2 point) {
    const Vec2 inward{point.x < 0 ? 1.0 : -1.0, point.y < 0 ? 1.0 : -1.0};
    const double to_end = half_size.x - std::abs(point.x);
    const double to_side = half_size.y - std::abs(point.y);
    const double to_corner = (to_end + to_side - corner) / std::numbers::sqrt2;
    if (to_corner < std::min(to_end, to_side)) return {to_corner, inward / std::numbers::sqrt2};
    return to_end <= to_side ? Clearance{to_end, {inward.x, 0}} : Clearance{to_side, {0, inward.y}};
}

/// The free floor between a field's walls and its obstacles. A query costs the same however many there are.
/// The goals are not part of it.
class ObstacleMap {
public:
    ObstacleMap(const Field& field, std::vector<Shape> obstacles);

    const std::vector<Shape>& obstacles() const { return obstacles_; }
    /// The corner of the floor at +x, +y.
    Vec2 half_size() const { return half_size_; }

    /// From whatever is nearest.
    Clearance clearance(Vec2 point) const;
    /// The same, leaving out the field's walls. It is exact only where an obstacle is nearer than they are.
    Clearance clearance_from_obstacles(Vec2 point) const;
    /// Whether a disc of `radius` can move along `way`. One that starts or ends in a tighter place may do so.
    bool is_clear(const Segment& way, double radius) const;
    /// `point`, moved until a disc of `radius` fits there, if there is room nearby.
    Vec2 pushed_clear(Vec2 point, double radius) const;

private:
    std::vector<Shape> obstacles_;
    Vec2 half_size_;
    double corner_;
    double cell_size_;
    int columns_;
    int rows_;
    std::vector<std::vector<std::uint32_t>> candidates_;  ///< by cell: those that are nearest to some point of it
};

}  // namespace mirobridge
