#pragma once

#include <map>

#include "core/control/drive_model.hpp"
#include "core/world/sensing.hpp"

namespace mirobridge::radio {

/// How a body's motors are plugged in.
struct Wiring {
    bool swapped = false;  ///< the radio's left value drives the right wheel
    bool left_reversed = false;
    bool right_reversed = false;

    /// What to send so that the wheels get `throttle`.
    Throttle on_the_air(Throttle throttle) const {
        if (left_reversed) throttle.left = -throttle.left;
        if (right_reversed) throttle.right = -throttle.right;
        return swapped ? Throttle{throttle.right, throttle.left} : throttle;
    }

    friend bool operator==(Wiring, Wiring) = default;
};

/// How a top sits on a body.
struct Mount {
    Angle front;  ///< where the body drives, from the front that the top was taught with
    Vec2 axle;    ///< m from the top's centre to the middle of the axle: ahead, and to the left

    Pose body_pose(const Pose& top) const {
        const Angle heading = top.heading + front;
        return {top.position + rotated(axle, heading), heading};
    }
};

/// What belongs to a radio address, whatever top it wears.
struct BodyCalibration {
    DriveModel model;
    Wiring wiring;
    Vec2 axle;  ///< as in `Mount`
    Sensing sensing;
};

/// What `calibrate motors` knows of the robots on one radio.
struct TeamCalibration {
    std::map<int, BodyCalibration> bodies;  ///< by radio address
    std::map<int, int> pairing;             ///< the address under each top's number, when they were last twitched
};

struct MotorCalibration {
    TeamCalibration own;
    TeamCalibration opponents;
    std::map<RobotId, Angle> fronts;  ///< of each top, as in `Mount`
};

}  // namespace mirobridge::radio
