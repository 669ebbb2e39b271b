#pragma once

#include "core/referee/referee_state.hpp"

namespace mirobridge {

/// What a person or an outside referee says. It overrules the referee.
struct Ruling {
    enum class Kind {
        start_match,     ///< from nil all; `team` kicks off
        free_play,       ///< gives up the match
        restart,         ///< `restart` for `team`
        goal,            ///< for `team`
        take_back_goal,  ///< of `team`; the one just called is replaced by a free ball
        time_out,        ///< for `team`
        halt,            ///< robots stand, and so does the clock
        resume,          ///< ends a halt, a time-out or half time; at a restart it is the whistle
        forfeit,         ///< by `team`
        change_sides,
        set_period,     ///< `period`, with its clock at zero
        line_up_again,  ///< the strategies have new places for this restart
        hand_over,  ///< from now on only rulings stop and start play; the referee just keeps the score and the clock
        take_over,  ///< the referee makes the calls again
        await_first_call,  ///< robots stand until an outside referee says anything
        settle_goals,      ///< an outside referee's next call, `restart` for `team`, says whether a goal was scored
    };

    Kind kind = Kind::halt;
    Team team = Team::blue;
    RestartKind restart = RestartKind::free_ball;
    /// Where it happened, on the field; by default where the ball is. A free ball goes to the mark of that quarter.
    std::optional<Vec2> place;
    Period period = Period::first_half;

    friend bool operator==(const Ruling&, const Ruling&) = default;
};

}  // namespace mirobridge
