#pragma once

#include "core/flocking/flock_settings.hpp"
#include "core/flocking/path_finder.hpp"
#include "core/time.hpp"
#include "core/world/obstacle_map.hpp"

namespace mirobridge::flocking {

/// One member's progress along a list of subgoals.
class Route {
public:
    Route() = default;
    explicit Route(std::vector<Vec2> subgoals) : left_(subgoals.rbegin(), subgoals.rend()) {}

    bool is_empty() const { return left_.empty(); }
    Vec2 end() const { return left_.front(); }

    /// Where to steer now. It moves on to the next subgoal once this one is in view and the way to the next is clear,
    /// and finds a way back if the flock has crowded it out of sight. The route may not be empty.
    Vec2 subgoal(Vec2 position, Seconds time, const ObstacleMap& map, PathFinder& finder,
                 const FlockSettings& settings);

private:
    std::vector<Vec2> left_;
    Seconds next_look_{};
    int looks_in_vain_ = 0;
};

}  // namespace mirobridge::flocking
