#pragma once

#include <map>

#include "core/loop/arena.hpp"
#include "core/tracking/dead_reckoning.hpp"
#include "tools/app/runtime/roster.hpp"

namespace mirobridge::runtime {

/// The real robots whose own sensors are polled: what they last read and, in a lab with no camera, where they may be.
class RobotSensors {
public:
    /// With `reckon`, it adds the robots' poses to each observation too.
    RobotSensors(const Roster& roster, bool reckon);

    void hear(RobotId id, const Readings& readings);
    void sent(RobotId id, Throttle throttle);
    /// Whether every robot has answered since it was last sent a command.
    bool all_answered() const;

    /// A robot that has been silent for a quarter of a second is left out, and is a fault once. One that has never
    /// answered gets longer, to start up.
    void add_to(Observation& observation, Report& report);

private:
    struct Robot {
        DeadReckoning reckoning;
        Readings readings;
        std::optional<Seconds> heard_at;
        bool fresh = false;  ///< it has answered since the last observation
        bool awaited = false;
        bool reported = false;  ///< its silence has been
    };

    Field field_;
    std::shared_ptr<const Scene> scene_;
    bool reckon_;
    std::optional<Seconds> first_tick_;
    std::map<RobotId, Robot> robots_;
};

}  // namespace mirobridge::runtime
