#pragma once

namespace mirobridge::planning {

/// How the team weighs its options. Values are in goals. A team file sets these under `planning`.
struct PlanSettings {
    double effort = 1;            ///< times the usual number of options that are predicted
    double scoring_range = 0.45;  ///< m from a goal at which the ball is half as dangerous as on its line
    double ground_value = 0.17;   ///< of having the ball at the far end, and not on the halfway line
    double time_cost = 0.055;     ///< of each second until the ball is played
    double penalty_cost = 1;      ///< of entering a goal area that is full
    double opponent_reach = 1.7;  ///< times as far as our robots, that an opponent might get in a given time
    double uncertainty = 0.2;     ///< the chance that a touch goes wrong, for each second that it lies ahead
    double loyalty = 0.01;        ///< by which another option has to be better, to replace the chosen one
};

/// A team file sets these under `passing`.
struct PassSettings {
    bool enabled = true;
    double bonus = 0.2;    ///< what a team-mate's first-time shot from in front of the goal adds, in goals
    double run_up = 0.18;  ///< m behind the end of a pass at which the receiver waits
};

}  // namespace mirobridge::planning
