#pragma once

#include <optional>
#include <vector>

#include "core/geometry/pose.hpp"
#include "core/time.hpp"
#include "core/world/equipment.hpp"
#include "core/world/team.hpp"

namespace mirobridge {

/// Where a robot's axle is, and how it moves.
struct Motion {
    Pose pose;
    Vec2 velocity;    ///< m/s, on the field
    double spin = 0;  ///< rad/s, counter-clockwise

    /// m/s along the heading; negative in reverse.
    double speed() const { return dot(velocity, pose.heading.direction()); }
    friend bool operator==(const Motion&, const Motion&) = default;
};

struct RobotState : Motion {
    RobotId id;
    Seconds unseen_for{};
};

/// A robot whose top was not taught. It has no heading.
struct UnidentifiedRobot {
    int number = 0;  ///< its own for as long as it is tracked
    Vec2 position;
    Vec2 velocity;
};

struct BallState {
    Vec2 position;
    Vec2 velocity;
    Seconds unseen_for{};

    // While it rolls or rests, all but `twist` are zero.
    double height = 0;  ///< m of air beneath it
    double climb = 0;   ///< m/s
    Vec2 slip;          ///< m/s, of its lowest point: with `velocity`, this gives its spin about level axes
    double twist = 0;   ///< m/s at its equator, of spin about the vertical, counter-clockwise

    bool is_rolling() const { return height == 0 && climb == 0 && slip == Vec2{}; }
};

/// The same ball on a field turned by 180° about the centre spot.
inline BallState turned_about_centre(BallState ball) {
    for (Vec2* part : {&ball.position, &ball.velocity, &ball.slip}) *part = -*part;
    return ball;
}

/// The best estimate of everything on the field at one moment.
struct World {
    Seconds time{};
    std::optional<BallState> ball;
    std::vector<RobotState> robots;  ///< by team, then number
    std::vector<UnidentifiedRobot> unidentified;
    std::vector<RobotReadings> readings;  ///< of those robots that have sensors

    const RobotState* find(RobotId id) const {
        for (const RobotState& robot : robots) {
            if (robot.id == id) return &robot;
        }
        return nullptr;
    }
    Readings readings_of(RobotId id) const {
        for (const RobotReadings& robot : readings) {
            if (robot.id == id) return robot.readings;
        }
        return {};
    }
};

/// The same world, with its unidentified robots as robots of the team that has fewer, under its free numbers and up to
/// its size.
World with_all_robots_named(World world, int robots_per_team);

}  // namespace mirobridge
