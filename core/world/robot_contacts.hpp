#pragma once

namespace mirobridge {

/// How robots meet each other and the walls.
struct RobotContacts {
    double bounce = 0.1;  ///< the coefficient of restitution
    double friction = 0.3;
    double wall_friction = 0.3;
    // Shares of its grip. A push tips a robot onto a skid, which takes weight off its tyres and drags on the floor.
    double traction = 1;   ///< with which it pushes
    double hold = 1;       ///< with which it resists a push along its wheels
    double side_hold = 1;  ///< the same across its wheels

    friend bool operator==(const RobotContacts&, const RobotContacts&) = default;
};

}  // namespace mirobridge
