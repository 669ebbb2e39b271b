#pragma once

#include "core/geometry/angle.hpp"
#include "core/geometry/vec2.hpp"

namespace mirobridge {

/// Where a robot stands, and where its front points.
struct Pose {
    Vec2 position;
    Angle heading;

    /// A point given as (ahead, to the left) of this pose, on the field.
    Vec2 to_field(Vec2 local) const { return position + rotated(local, heading); }
    /// A point of the field as (ahead, to the left) of this pose.
    Vec2 to_local(Vec2 point) const { return rotated(point - position, -heading); }

    friend bool operator==(const Pose&, const Pose&) = default;
};

/// The same pose on a field turned by 180° about the centre spot.
inline Pose turned_about_centre(const Pose& pose) {
    return {-pose.position, pose.heading + Angle::half_turn()};
}

}  // namespace mirobridge
