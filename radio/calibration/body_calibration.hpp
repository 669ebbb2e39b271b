#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>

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

    /// The same plugs, for a body whose other end is called its front.
    Wiring turned() const { return {!swapped, !right_reversed, !left_reversed}; }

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

/// What a body was measured with. Empty where that was not recorded.
struct Dependencies {
    std::string format;
    std::string camera;
};

/// What `calibrate motors` knows of the robots on one radio.
struct TeamCalibration {
    std::map<int, BodyCalibration> bodies;     ///< by radio address
    std::map<int, int> pairing;                ///< the address under each top's number, when they were last twitched
    std::map<int, Wiring> wirings;             ///< by address, of those that were twitched and have no model
    std::map<int, Dependencies> dependencies;  ///< by address

    std::optional<Wiring> wiring_of(int address) const {
        if (bodies.contains(address)) return bodies.at(address).wiring;
        return wirings.contains(address) ? std::optional(wirings.at(address)) : std::nullopt;
    }
};

struct MotorCalibration {
    TeamCalibration own;
    TeamCalibration opponents;
    std::map<RobotId, Angle> fronts;      ///< of each top, as in `Mount`
    std::map<RobotId, std::string> tops;  ///< how each was taught when its front and its body were found

    bool lacks_dependencies() const {
        const auto lacks = [](const TeamCalibration& team) {
            return std::ranges::any_of(team.bodies, [&](const auto& body) {
                const auto record = team.dependencies.find(body.first);
                return record == team.dependencies.end() || record->second.format.empty();
            });
        };
        return lacks(own) || lacks(opponents);
    }
};

}  // namespace mirobridge::radio
