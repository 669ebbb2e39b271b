#pragma once

namespace mirobridge {

/// How robots meet each other and the walls.
struct RobotContacts {
    double bounce = 0.1;  ///< the coefficient of restitution
    double friction = 0.3;
    double wall_friction = 0.3;
    // A push tips a robot onto a skid, which takes weight off its tyres.
    double traction = 1;       ///< the share of its grip that it has when it pushes or is pushed along its wheels
    double side_traction = 1;  ///< the same across its wheels

    friend bool operator==(const RobotContacts&, const RobotContacts&) = default;
};

}  // namespace mirobridge
