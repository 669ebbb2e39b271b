#pragma once

#include <vector>

#include "core/control/throttle_history.hpp"

namespace mirobridge::radio {

/// A stretch of driving at a constant speed and spin.
struct Twist {
    Vec2 travel;      ///< m along its arc, ahead and to the left
    double turn = 0;  ///< rad
};

inline Twist twist_between(const Pose& from, const Pose& to) {
    const double half_turn = (to.heading - from.heading).radians() / 2;
    const double arc_per_chord = std::abs(half_turn) < 1e-6 ? 1 : half_turn / std::sin(half_turn);
    const Vec2 chord = rotated(to.position - from.position, -(from.heading + Angle::from_radians(half_turn)));
    return {chord * arc_per_chord, 2 * half_turn};
}

/// What one robot was told, and what its top then did. It starts at rest.
struct DriveLog {
    struct Sample {
        Seconds time{};
        Pose top;
        bool usable = false;  ///< it was seen, and was clear of everything
    };

    std::vector<Sample> samples;  ///< one for each picture
    ThrottleHistory throttles;    ///< each at the time of the picture that it answered
    std::vector<Seconds> steps;   ///< when the throttle was changed sharply, which shows how late that frame arrived
    Seconds play_from{};          ///< from here on it drove as in a game
};

}  // namespace mirobridge::radio
