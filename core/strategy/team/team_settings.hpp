#pragma once

#include <map>
#include <vector>

#include "core/strategy/game_state.hpp"
#include "core/strategy/planning/plan_settings.hpp"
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
    double attack_line = -0.1;    ///< halves of the field; with the ball beyond it, the team attacks
    double post_loyalty = 0.089;  ///< m of travel that keeping a post is worth
    double siege_depth = 0.32;    ///< m from our goal line; with the ball nearer, those off it keep clear of the area
    double apron = 0.35;          ///< m by which they do, so that they are not shoved in
};

struct TeamSettings {
    Technique technique;
    Tactics tactics;
    planning::PlanSettings planning;
    planning::PassSettings passing;
    std::map<int, Formation> formations;  ///< by robots a side; never empty
};

}  // namespace mirobridge
