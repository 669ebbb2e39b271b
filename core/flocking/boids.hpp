#pragma once

#include <span>
#include <vector>

#include "core/flocking/flock_settings.hpp"
#include "core/world/obstacle_map.hpp"

namespace mirobridge::flocking {

struct Boid {
    Vec2 position;
    Vec2 velocity;
};

/// What a behaviour asks of one member.
struct Steering {
    Vec2 way;            ///< as a share of the top speed
    double company = 1;  ///< how far it matches and joins its neighbours, from 0 to 1
    double pace = 1;     ///< its top speed, as a share of the flock's
};

/// Reynolds' three rules, and keeping off obstacles. Neighbours are found on a grid, so a step's cost grows only as the
/// flock does.
class BoidRules {
public:
    /// The map has to outlive it.
    BoidRules(const ObstacleMap& map, const FlockSettings& settings);

    /// The velocity that each member wants, valid until the next call.
    std::span<const Vec2> steer(std::span<const Boid> flock, std::span<const Steering> urges);

private:
    struct Cell {
        int column;
        int row;
    };

    Cell cell_of(Vec2 point) const;
    std::size_t index_of(Cell cell) const;
    void sort_into_cells(std::span<const Boid> flock);
    Vec2 pull_of_neighbours(std::size_t place, double company) const;
    Vec2 kept_off_obstacles(Vec2 position, Vec2 way) const;

    const ObstacleMap* map_;
    FlockSettings settings_;
    double cell_size_;
    Cell last_cell_;
    std::vector<std::size_t> cell_starts_;  ///< in `sorted_`
    std::vector<Boid> sorted_;
    std::vector<std::size_t> members_;  ///< the index in the flock of each of `sorted_`
    std::vector<Vec2> wanted_;
};

}  // namespace mirobridge::flocking
