#pragma once

#include <optional>

#include "core/flocking/a_star.hpp"
#include "core/flocking/path_finder.hpp"
#include "core/world/obstacle_map.hpp"

namespace mirobridge::flocking {

/// A* on a grid of square cells, each with eight neighbours.
class GridFinder final : public PathFinder {
public:
    /// `cells` is their number along the longer side. A disc of `radius` fits along every path, and a path keeps
    /// `berth` from obstacles where that costs little. The map has to outlive it.
    GridFinder(const ObstacleMap& map, int cells, double radius, double berth);

    std::vector<Vec2> path(Vec2 from, Vec2 to) override;
    void shun(Vec2 place, double radius) override;
    std::size_t expanded() const override { return search_.expanded(); }

private:
    Vec2 centre_of(AStar::Node cell) const;
    AStar::Node cell_at(Vec2 point) const;
    /// Measured when it is first asked for.
    double room_in(AStar::Node cell);
    std::optional<AStar::Node> free_cell_near(Vec2 point);

    const ObstacleMap* map_;
    double radius_;
    double berth_;
    double cell_size_;
    int columns_;
    int rows_;
    std::vector<float> room_;
    std::vector<float> toll_;  ///< times the usual cost
    AStar search_;
};

}  // namespace mirobridge::flocking
