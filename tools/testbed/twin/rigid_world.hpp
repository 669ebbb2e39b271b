#pragma once

#include <memory>

#include "tools/testbed/twin/body.hpp"

namespace mirobridge::twin {

/// Where a robot is in three dimensions, as far as the lab cares.
struct Stance {
    Motion axle;
    Motion top;  ///< the centre of the chassis's upper face, which moves as the robot rocks
    bool on_wheels = true;
};

/// Floor, walls, obstacles, robots and the ball in the Open Dynamics Engine. It shares no physics with the simulator.
///
/// A robot is one rigid body. Each wheel is a contact with the floor whose surface moves as the robot's `Body` says,
/// which needs a third of the constraint rows that wheels on hinges do.
class RigidWorld {
public:
    /// A step is shorter than this if something is about to be hit.
    static constexpr Seconds longest_step{1.0 / 480 + 1e-9};

    /// `scene` may be null.
    RigidWorld(const Field& field, const Scene* scene, const Secrets& secrets);
    RigidWorld(const RigidWorld&) = delete;
    RigidWorld& operator=(const RigidWorld&) = delete;
    ~RigidWorld();

    /// Robots are numbered as they are added. `body` has to outlive the world.
    void add_robot(Body& body, const Pose& centre);
    /// Stands it on its wheels, at rest.
    void place_robot(std::size_t robot, const Pose& centre);
    /// Sets it rolling on the floor. There is no ball until the first call.
    void place_ball(Vec2 position, Vec2 velocity);

    /// Takes one step of at most `most`, and returns its length.
    Seconds step(Seconds most);

    Stance stance(std::size_t robot) const;
    std::optional<BallState> ball() const;
    /// m along a level ray to the nearest wall, obstacle or other robot, and at most `furthest`.
    double range(std::size_t robot, const Pose& ray, double furthest) const;

private:
    class Engine;
    std::unique_ptr<Engine> engine_;
};

}  // namespace mirobridge::twin
