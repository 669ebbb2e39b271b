#pragma once

#include <optional>

#include "core/world/field.hpp"
#include "core/world/world.hpp"

namespace mirobridge {

/// Goals and kick-offs, with no fouls and no clock. It judges from the tracked world, so it serves any arena.
class FreePlay {
public:
    enum class Call {
        none,
        goal,       ///< a kick-off is now due
        dead_ball,  ///< the ball has not moved for ten seconds
    };

    FreePlay(Field field, Side blue_side);

    Call judge(const World& world);
    /// The world jumped: a ball that now lies in a goal was not scored.
    void restart();

    const PerTeam<int>& score() const { return score_; }
    /// The team that kicks off, for as long as the ball has not been put back after a goal.
    std::optional<Team> kick_off_due() const { return kick_off_due_; }

    /// The taught robot that last touched the ball.
    std::optional<RobotId> last_touch() const { return last_touch_; }

private:
    Field field_;
    Side blue_side_;
    PerTeam<int> score_;
    std::optional<Team> kick_off_due_;
    std::optional<RobotId> last_touch_;
    bool in_play_ = false;
    Vec2 resting_place_;
    std::optional<Seconds> resting_since_;
};

}  // namespace mirobridge
