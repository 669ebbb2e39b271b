#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "core/loop/loop.hpp"
#include "tools/app/runtime/health.hpp"
#include "tools/app/runtime/mode.hpp"

namespace mirobridge::runtime {

/// All that there is to show of one cycle, on the field. Assigning one to another reuses its memory.
struct Snapshot {
    struct Robot {
        RobotId id;
        bool real = false;
        bool gentle = false;  ///< held back until it is calibrated
        WheelSpeeds wanted;
        std::optional<double> battery;        ///< volts, if it reports them
        std::optional<WheelSpeeds> measured;  ///< by the tracker, so `Health::delay` behind `wanted`; none while unseen
        Throttle throttle;
        double visibility = 0;   ///< the share of the last second's pictures that showed it
        std::string stop_cause;  ///< if the supervisor has stopped it until the user arms again
    };

    static constexpr Seconds ball_path_step{0.1};

    Mode mode = Mode::sim;
    bool has_hardware = false;  ///< the camera and the radio are open
    Arming arming;
    bool stopped = false;
    bool paused = false;
    double speed = 1;                ///< of the simulator
    std::optional<RobotId> in_hand;  ///< is driven by hand, or stands until it is handed back

    Team team = Team::blue;           ///< the lab's own; it defends `side()`
    PerTeam<std::string> strategies;  ///< empty for a team that is not driven
    PerTeam<std::string> loading;     ///< what will take over when it is ready; empty if nothing will
    std::int64_t decisions = 0;       ///< cycles in which the team's strategy has been asked
    std::string rules;                ///< the name of those of the match, or of the next one
    /// While its `waiting_for` is `Wait::ball`, someone has to put the ball at `call->ball`.
    RefereeState referee;

    World world;
    World ahead;                    ///< as it will be when this cycle's commands take effect
    std::vector<Vec2> ball_path;    ///< from where it is, until it stops or for two seconds, if nobody touches it
    std::vector<Robot> robots;      ///< those that are driven; a real one stays listed while it is out of sight
    std::vector<Drawing> drawings;  ///< of the lab's own strategy
    std::optional<World> shadow;
    std::optional<double> shadow_error;  ///< m after one second

    Health health;
    std::deque<Notice> notices;     ///< the latest, oldest first
    std::int64_t notices_told = 0;  ///< in all, so that the new ones can be told from the old

    Side side() const { return referee.side_of(team); }
};

}  // namespace mirobridge::runtime
