#pragma once

#include <span>

#include "core/random.hpp"
#include "core/strategy/strategy.hpp"

namespace mirobridge {

struct WantedStrike {
    double speed = 0;  ///< m/s, of the robot
    bool corner = false;
    bool rebound = false;
    bool at_any_cost = false;  ///< even if the ball then comes to rest beside a wall
};

/// A straight run at a ball that lies still.
struct DrillStrike {
    int number = 0;
    Pose start;
    double speed = 0;
    double offset = 0;  ///< m to the left of the robot's line at which the ball lies
    Vec2 ball;
    bool rebounds = false;
};

/// The strike by one of `players` that is most like the wanted one, and that leaves the ball in the open. None if no
/// robot has room for any.
std::optional<DrillStrike> choose_strike(const Situation& situation, const BallModel& model,
                                         std::span<const Player* const> players, const WantedStrike& wanted,
                                         Random& random);

/// From `point` to the nearest robot that is not player `except`.
double room_among_robots(const Situation& situation, int except, Vec2 point);

/// Whether player `number` can drive along `lane`, clear of walls and robots.
bool is_clear_lane(const Situation& situation, int number, const Segment& lane);

}  // namespace mirobridge
