#pragma once

#include <optional>
#include <vector>

#include "config/network_settings.hpp"
#include "core/control/wheels.hpp"
#include "core/referee/ruling.hpp"
#include "core/world/world.hpp"

namespace mirobridge::league {

/// All that came over the network for one cycle, checked, in our units and on our field, oldest first. Its robots have
/// the clients' numbers.
struct Incoming {
    struct Wheels {
        RobotId id;
        WheelSpeeds speeds;
        bool in_simurosot_units = false;  ///< what those come to in m/s depends on the robot
        config::Endpoint from;
    };

    struct Move {
        RobotId id;
        Pose pose;
        bool turned_on = true;
    };

    std::vector<Wheels> wheels;
    std::vector<RobotId> garbled;   ///< were sent wheel speeds that are not numbers
    std::vector<SeenRobot> wishes;  ///< where clients want their robots for this restart
    std::vector<Move> moved;        ///< where the simulator is to put robots at once
    std::optional<BallState> ball;  ///< the same for the ball
    std::vector<Ruling> rulings;    ///< of an outside referee
    bool field_is_clear = false;    ///< says the assistant

    /// One client may go on sending for as long as the other is paused.
    void keep_latest_wheels() {
        constexpr std::ptrdiff_t plenty = 1024;
        wheels.erase(wheels.begin(), wheels.end() - std::min(plenty, std::ssize(wheels)));
    }
};

}  // namespace mirobridge::league
