#pragma once

namespace mirobridge {

/// How robots meet each other and the walls.
struct RobotContacts {
    double bounce = 0.1;  ///< the coefficient of restitution
    double friction = 0.3;
    double wall_friction = 0.3;

    friend bool operator==(const RobotContacts&, const RobotContacts&) = default;
};

}  // namespace mirobridge
