#pragma once

#include "core/strategy/planning/plan_settings.hpp"
#include "core/world/field.hpp"
#include "core/world/world.hpp"

// What a moment of the game is worth to the team that attacks +x, in goals.
namespace mirobridge::planning {

/// From 1 in front of the goal at +x toward 0 far from it.
double threat(const Field& field, Vec2 ball, const PlanSettings& settings);

/// From 0 to 1: how well a robot stands to send the ball toward +x, if it has `gap` metres to go.
double ball_control(const Field& field, Vec2 ball, Vec2 robot, double gap);

/// From 0 with the keeper in the way of a shot from `ball` at the goal at +x, to 1 with it far aside.
double openness(const Field& field, Vec2 ball, Vec2 keeper);

/// Where they stand. One that is not in its goal area does not count.
struct Keepers {
    std::optional<Vec2> ours;
    std::optional<Vec2> theirs;
};

/// `edge` is our control of the ball less theirs.
double ball_worth(const Field& field, const BallState& ball, double edge, const Keepers& keepers,
                  const PlanSettings& settings);

/// From 0 a little outside either goal area to 1 on its line, and more inside.
double trespass(const Field& field, Vec2 robot);

/// The risk of a keeper at `robot`, for being away from its goal mouth.
double straying(const Field& field, Vec2 robot);

}  // namespace mirobridge::planning
