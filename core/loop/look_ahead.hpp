#pragma once

#include <functional>
#include <memory>

#include "core/loop/setup.hpp"
#include "core/world/ball_physics.hpp"

namespace mirobridge {

/// The body of one of the lab's robots.
Chassis chassis_of(const Setup& setup, RobotId id);

/// Predicts a world over a short time. Each robot moves by itself, and the ball meets them as it does in the simulator.
class LookAhead {
public:
    explicit LookAhead(const Setup& setup);

    /// Moves `world` on by `duration`, but not its time. `later` says where a named robot will be.
    void advance(World& world, Seconds duration, const std::function<Motion(const RobotState&)>& later);

private:
    PerRobot<Chassis> chassis_;
    Chassis typical_;
    std::shared_ptr<const ObstacleMap> obstacles_;
    BallPhysics ball_;
    std::vector<MovingBox> boxes_;
};

}  // namespace mirobridge
