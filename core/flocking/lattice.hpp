#pragma once

#include <limits>
#include <optional>
#include <queue>
#include <span>
#include <utility>

#include "core/world/obstacle_map.hpp"

namespace mirobridge::flocking {

/// Points a little closer than a member is wide, wherever one fits. Dijkstra's search spreads a cost over them.
class Lattice {
public:
    using Point = std::uint32_t;
    static constexpr double unreached = std::numeric_limits<double>::infinity();

    struct Source {
        Point point;
        double cost = 0;
    };

    /// What one search found. It keeps its memory, so a short search on a large floor is cheap.
    struct Costs {
        std::vector<double> to;   ///< by point
        std::vector<Point> from;  ///< by point; a source comes from itself
        std::vector<Point> touched;
    };

    /// The map has to outlive it.
    Lattice(const ObstacleMap& map, double radius);

    double step() const { return step_; }
    Vec2 place_of(Point point) const;
    /// m to the nearest obstacle.
    double room_at(Point point) const { return rooms_[point]; }
    /// The free points around `place`, each with its distance. None in a gap that is too tight.
    std::vector<Source> around(Vec2 place) const;

    /// The cheapest of a free point and its neighbours.
    Point downhill(Point point, const Costs& costs) const;

    /// Visits points from the cheapest on. `visit(point, cost)` returns the cost of a metre from there, or none to
    /// stop.
    template <typename Visit>
    void spread(std::span<const Source> sources, Costs& costs, Visit visit) const {
        costs.to.resize(rooms_.size(), unreached);
        costs.from.resize(rooms_.size());
        for (const Point point : std::exchange(costs.touched, {})) costs.to[point] = unreached;
        std::priority_queue<std::pair<double, Point>, std::vector<std::pair<double, Point>>, std::greater<>> open;
        const auto reach = [&](Point point, Point from, double cost) {
            if (rooms_[point] < least_room_ || cost >= costs.to[point]) return;
            if (std::exchange(costs.to[point], cost) == unreached) costs.touched.push_back(point);
            costs.from[point] = from;
            open.emplace(cost, point);
        };
        for (const Source& source : sources) reach(source.point, source.point, source.cost);
        while (!open.empty()) {
            const auto [cost, point] = open.top();
            open.pop();
            if (cost > costs.to[point]) continue;
            const std::optional<double> rate = visit(point, cost);
            if (!rate) return;
            // The outermost points are never free, so a free one has all its neighbours.
            for (const Point row : {point - columns_, point, point + columns_}) {
                for (const Point next : {row - 1, row, row + 1})
                    reach(next, point, cost + *rate * step_ * (row == point || next == row ? 1 : std::numbers::sqrt2));
            }
        }
    }

private:
    const ObstacleMap* map_;
    Vec2 corner_;
    double step_;
    double least_room_;
    Point columns_;
    Point rows_;
    std::vector<double> rooms_;
};

}  // namespace mirobridge::flocking
