#pragma once

#include "core/strategy/analysis/interception.hpp"
#include "core/strategy/technique.hpp"

// Where a keeper has to be.
namespace mirobridge {

/// The x along which it slides.
double keepers_line(const Field& field);

/// The opponent that is first at the ball.
struct Threat {
    Seconds time = Seconds::max();  ///< until it can touch the ball
    Vec2 place;
    Vec2 direction;  ///< that the ball would take
};

Threat nearest_threat(const Situation& situation, const BallPath& path);

/// The y between the posts at which the ball will come, or else at which it is most likely to be shot.
double place_to_hold(const Field& field, const BallPath& path, const Threat& threat, const Technique& technique);

/// Whether the ball is at the end wall beside our goal, and still outside the keeper.
bool comes_along_end_wall(const Field& field, const BallState& ball, Vec2 keeper);

}  // namespace mirobridge
