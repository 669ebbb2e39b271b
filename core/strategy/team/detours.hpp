#pragma once

#include <memory>

#include "core/flocking/grid_finder.hpp"
#include "core/strategy/strategy.hpp"

namespace mirobridge {

/// Takes a team's robots round the obstacles of a scene.
class Detours {
public:
    /// `direct` is how `player` would drive to `target` on an empty field.
    WheelSpeeds toward(const Situation& situation, const Player& player, Vec2 target, WheelSpeeds direct);

private:
    std::shared_ptr<const Scene> scene_;
    std::unique_ptr<ObstacleMap> map_;
    std::optional<flocking::GridFinder> finder_;
};

}  // namespace mirobridge
