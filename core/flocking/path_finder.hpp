#pragma once

#include <cstddef>
#include <vector>

#include "core/geometry/vec2.hpp"

namespace mirobridge::flocking {

inline constexpr double shunned_cost = 5;  ///< times the usual

/// Finds ways through the obstacles.
class PathFinder {
public:
    virtual ~PathFinder() = default;

    /// Subgoals, each in sight of the one before, that end at `to`. Empty if there is no way.
    virtual std::vector<Vec2> path(Vec2 from, Vec2 to) = 0;
    /// Makes ways within `radius` of `place` cost more from now on.
    virtual void shun(Vec2 place, double radius) = 0;
    /// The nodes or cells that all its searches have expanded.
    virtual std::size_t expanded() const = 0;
};

}  // namespace mirobridge::flocking
