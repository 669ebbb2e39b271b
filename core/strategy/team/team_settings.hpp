#pragma once

#include <map>
#include <vector>

#include "core/strategy/analysis/passing.hpp"
#include "core/strategy/technique.hpp"

namespace mirobridge {

/// One robot's job while it neither keeps goal nor plays the ball.
struct Slot {
    enum class Job {
        block,    ///< between the ball and our goal, as far from the goal as its place is
        mark,     ///< on an opponent that is near its place
        support,  ///< at its place, ready to strike
    };

    Job job = Job::support;
    Vec2 at;           ///< in halves of the field: x from -1 at our goal to 1 at theirs
    Vec2 follow;       ///< the share of the ball's x and y that is added
    double aside = 0;  ///< m to the left of the line that it blocks
};

/// Where a robot stands for a restart, facing the ball. With the ball on the right, left and right are swapped.
struct SetPlace {
    Vec2 at;
    bool from_ball = false;  ///< `at` is in metres from the ball, and not in halves of the field
};

/// For one size of team. Each list is in order of need: a team that is short of robots leaves out the last.
struct Formation {
    std::vector<Slot> defending;
    std::vector<Slot> attacking;
    /// By kind, and whether we take it. Field players beyond the list stand as in `defending`.
    std::map<std::pair<RestartKind, bool>, std::vector<SetPlace>> set_pieces;
};

/// A team file sets these under `tactics`.
struct Tactics {
    double striker_loyalty = 0.13;  ///< s by which another has to be quicker, to take over the ball
    double post_loyalty = 0.089;    ///< m of travel that keeping a post is worth
    double attack_line = 0.31;      ///< halves of the field; with the ball beyond it, the team attacks
    double siege_depth =
        0.32;             ///< m from our goal line; with the ball nearer, those off it keep clear of the goal area
    double apron = 0.39;  ///< m by which they do, so that they are not shoved in
    double shot_tolerance = 0;        ///< rad
    double haste = 3.25;              ///< rad more tolerance for each second by which an opponent is first at the ball
    double haste_margin = 0.14;       ///< s of lead below which haste begins
    double widest_poke = 0.92;        ///< rad, the most tolerance that haste gives
    double clearing_zone = 0.62;      ///< m from our goal, within which any way out will do
    double giving_way = 0.32;         ///< s of an opponent's lead at which the striker gets goal-side and waits
    double challenge_lead = 0.048;    ///< s of its own lead, below which the striker runs straight at the ball
    double challenge_lag = 0.12;      ///< s of an opponent's lead, up to which it still does
    double challenge_facing = 0.007;  ///< the least cosine between that run and the way up the field
    double scrum_depth = 0.022;       ///< m from a wall within which a ball is left to two opponents or more
    double scrum_time = 0.56;         ///< s after the striker within which they have to arrive
    double dribbling_lead = 1.94;     ///< s of lead that it takes to dribble
    double dribbling_speed = 0.87;    ///< m/s
};

struct TeamSettings {
    Technique technique;
    Tactics tactics;
    PassSettings passing;
    std::map<int, Formation> formations;  ///< by robots a side; never empty
};

}  // namespace mirobridge
