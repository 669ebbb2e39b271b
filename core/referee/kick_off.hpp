#pragma once

#include "core/world/field.hpp"
#include "core/world/world.hpp"

namespace mirobridge {

/// Where a robot stands at a kick-off, for a team that attacks +x.
Pose kick_off_pose(const Field& field, int number, bool kicks_off);

/// Both teams and the ball, in place for a kick-off.
World kick_off_world(const Field& field, Side blue_side, Team kicking);

}  // namespace mirobridge
