#pragma once

#include <memory>

#include "core/flocking/grid_finder.hpp"
#include "core/strategy/strategy.hpp"

namespace mirobridge {

/// Takes a team's robots round the obstacles of a scene.
class Detours {
public:
    /// Once a cycle, before the rest.
    void set_scene(const Situation& situation);
    /// Null if there are none.
    const ObstacleMap* obstacles() const { return map_.get(); }
    /// `direct` is how `player` would drive to `target` on an empty field.
    WheelSpeeds toward(const Player& player, Vec2 target, WheelSpeeds direct);

private:
    std::shared_ptr<const Scene> scene_;
    double radius_ = 0;  ///< m, of a robot
    std::unique_ptr<ObstacleMap> map_;
    std::optional<flocking::GridFinder> finder_;
};

}  // namespace mirobridge
