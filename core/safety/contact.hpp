#pragma once

#include <vector>

#include "core/control/residual.hpp"
#include "core/world/obstacle_map.hpp"
#include "core/world/scene.hpp"

namespace mirobridge {

/// Says what a robot may be touching. It errs toward contact, since a camera's calibration is least sure at the walls.
class ContactModel {
public:
    /// `scene` may be null.
    ContactModel(const Field& field, const Scene* scene);

    Contact contact_of(const RobotState& robot, const World& world) const;
    /// Whether something may lie in the way of this motion of a robot.
    bool blocks(const RobotState& robot, const Travel& travel, double track, const World& world) const;
    /// The scene's, if it has any.
    const std::optional<ObstacleMap>& obstacles() const { return obstacles_; }

private:
    /// m from a robot's centre to its corners.
    double radius_of(RobotId id) const { return radii_[id]; }
    Contact contact_with_robots(const RobotState& robot, const World& world) const;
    double gap_to_walls(Vec2 point) const;
    double gap_to_obstacles(Vec2 point) const;
    bool pinches_ball(const RobotState& robot, const World& world) const;

    Field field_;
    std::vector<Vec2> walls_;
    std::optional<ObstacleMap> obstacles_;
    PerRobot<double> radii_;
};

}  // namespace mirobridge
