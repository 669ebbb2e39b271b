#pragma once

#include <array>
#include <string_view>

#include "core/geometry/vec2.hpp"
#include "core/time.hpp"

namespace mirobridge::planning {

enum class Play {
    shoot,
    carry,     ///< push it toward the goal, slowly enough to keep it
    spin,      ///< go up to it, and throw it with a corner
    off_wall,  ///< at the goal's mirror image in a side wall
    pass,
    clear,  ///< onward, with little turning to get behind it
    block,  ///< stand somewhere, and face it
    keep,   ///< slide along the goal line
};

constexpr std::string_view name(Play play) {
    constexpr std::array<std::string_view, 8> names{"shoot", "carry", "spin",  "off the wall",
                                                    "pass",  "clear", "block", "keep"};
    return names.at(static_cast<std::size_t>(play));
}

constexpr bool goes_for_ball(Play play) {
    return play != Play::block && play != Play::keep;
}

/// A speed along the heading and a spin.
struct Twist {
    double speed = 0;  ///< m/s
    double spin = 0;   ///< rad/s
};

/// One thing that a robot could do about the ball: the parameters of the feedback law in `steering.hpp`. The same law
/// drives the robot in a rollout and on the field.
struct Option {
    Play play = Play::block;
    Vec2 target;            ///< where it sends the ball, or where it stands
    Seconds meeting{};      ///< when it meets the ball, on the situation's clock; as soon as it can, if that has passed
    double orbit = 0.1;     ///< m, the radius on which it goes round the ball
    double curl = 2;        ///< how quickly it leaves that circle for the line to the target
    double offset = 0;      ///< m to the left of the ball that it drives at
    double pace = 1;        ///< times the speed at which it could hold its curves
    double power = 1;       ///< the share of its running speed with which it meets the ball; from 1, all it has
    double spin_range = 0;  ///< m from the ball at which it starts to spin; negative for clockwise

    /// What it does first, as to back off a wall or pass a robot.
    Twist opening;
    Seconds opening_ends{};
};

}  // namespace mirobridge::planning
