#include "core/flocking/boids.hpp"

#include <numeric>

namespace mirobridge::flocking {
namespace {

constexpr double most_cells_a_side = 1000;

}  // namespace

BoidRules::BoidRules(const ObstacleMap& map, const FlockSettings& settings)
    : map_(&map),
      settings_(settings),
      cell_size_(std::max({settings.neighbourhood, settings.spacing, 2 * length(map.half_size()) / most_cells_a_side})),
      last_cell_{static_cast<int>(2 * map.half_size().x / cell_size_),
                 static_cast<int>(2 * map.half_size().y / cell_size_)} {}

BoidRules::Cell BoidRules::cell_of(Vec2 point) const {
    const Vec2 cell = (point + map_->half_size()) / cell_size_;
    return {static_cast<int>(std::clamp<double>(cell.x, 0, last_cell_.column)),
            static_cast<int>(std::clamp<double>(cell.y, 0, last_cell_.row))};
}

std::size_t BoidRules::index_of(Cell cell) const {
    const int index = cell.row * (last_cell_.column + 1) + cell.column;
    return static_cast<std::size_t>(index);
}

void BoidRules::sort_into_cells(std::span<const Boid> flock) {
    cell_starts_.assign(index_of(last_cell_) + 2, 0);
    for (const Boid& boid : flock) ++cell_starts_[index_of(cell_of(boid.position))];
    std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
    sorted_.resize(flock.size());
    members_.resize(flock.size());
    for (std::size_t member = 0; member < flock.size(); ++member) {
        const std::size_t place = --cell_starts_[index_of(cell_of(flock[member].position))];
        sorted_[place] = flock[member];
        members_[place] = member;
    }
}

Vec2 BoidRules::pull_of_neighbours(std::size_t place, double company) const {
    const Vec2 here = sorted_[place].position;
    const Cell cell = cell_of(here);
    Vec2 push;
    Boid sum;
    int neighbours = 0;
    for (int row = std::max(cell.row - 1, 0); row <= std::min(cell.row + 1, last_cell_.row); ++row) {
        const std::size_t first = cell_starts_[index_of({std::max(cell.column - 1, 0), row})];
        const std::size_t end = cell_starts_[index_of({std::min(cell.column + 1, last_cell_.column), row}) + 1];
        for (std::size_t other = first; other < end; ++other) {
            const Vec2 offset = sorted_[other].position - here;
            const double squared = dot(offset, offset);
            if (other == place || squared > cell_size_ * cell_size_) continue;
            if (squared < settings_.spacing * settings_.spacing) {
                const double gap = std::sqrt(squared);
                // Two at one point would otherwise stay so.
                const Vec2 toward = gap > 0 ? offset / gap : Vec2{other < place ? 1.0 : -1.0, 0};
                push -= toward * ((settings_.spacing - gap) /
                                  std::max(settings_.spacing - 2 * settings_.radius, settings_.spacing / 4));
            }
            sum = {sum.position + offset, sum.velocity + sorted_[other].velocity};
            ++neighbours;
        }
    }
    if (neighbours == 0) return {};
    const Vec2 together = sum.velocity * (settings_.alignment / settings_.speed) +
                          sum.position * (settings_.cohesion / settings_.neighbourhood);
    return push * settings_.separation + together * (company / neighbours);
}

Vec2 BoidRules::kept_off_obstacles(Vec2 position, Vec2 way) const {
    const Clearance nearest = map_->clearance(position);
    // It may close on an obstacle ever more slowly, and slides along it with the rest of its speed.
    const double room = (nearest.distance - settings_.radius) / settings_.margin;
    const double closing = -dot(way, nearest.away);
    const double allowed = std::max(-0.5, 0.6 * (room - 0.5));
    return closing > allowed ? way + nearest.away * (closing - allowed) : way;
}

std::span<const Vec2> BoidRules::steer(std::span<const Boid> flock, std::span<const Steering> urges) {
    sort_into_cells(flock);
    wanted_.resize(flock.size());
    for (std::size_t place = 0; place < sorted_.size(); ++place) {
        const Steering& urge = urges[members_[place]];
        const Vec2 way = at_most(urge.way + pull_of_neighbours(place, urge.company), urge.pace);
        wanted_[members_[place]] =
            at_most(kept_off_obstacles(sorted_[place].position, way), urge.pace) * settings_.speed;
    }
    return wanted_;
}

}  // namespace mirobridge::flocking
