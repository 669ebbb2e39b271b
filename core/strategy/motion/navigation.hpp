#pragma once

#include "core/strategy/actions.hpp"
#include "core/strategy/technique.hpp"

// Getting somewhere without running into robots or walls, or into an area that the rules forbid.
namespace mirobridge {

enum class Area { none, goal_area, both_areas };

/// What a robot stays out of, besides walls and other robots.
struct KeepOut {
    Area own_end = Area::none;
    Area far_end = Area::none;
    bool ball = false;
};

/// The nearest point to `point` at which a robot has room to turn and is not kept out.
Vec2 nearest_allowed(const Field& field, Vec2 point, const KeepOut& keep_out);

/// Whether a robot with its centre at `point` is in a forbidden area, or near enough to be pushed in.
bool is_kept_out(const Field& field, Vec2 point, const KeepOut& keep_out);

/// Where a robot would go on an empty field.
struct Course {
    Vec2 direction;  ///< a unit vector
    double speed = 0;
    double range = 0;      ///< m along it within which obstacles matter
    double curvature = 0;  ///< 1/m, positive to the left
    Lead lead = Lead::either_end;
};

/// Follows `course` as nearly as what is in the way allows.
WheelSpeeds navigate(const Situation& situation, const Player& player, Course course, const KeepOut& keep_out,
                     const Technique& technique);

/// Goes to `place`, or as near as is allowed, stops there, and turns either end along `facing`.
WheelSpeeds take_post(const Situation& situation, const Player& player, Vec2 place, Vec2 facing,
                      const KeepOut& keep_out, const Technique& technique);

}  // namespace mirobridge
