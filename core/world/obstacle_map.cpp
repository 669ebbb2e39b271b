#include "core/world/obstacle_map.hpp"

namespace mirobridge {

ObstacleMap::ObstacleMap(const Field& field, std::vector<Shape> obstacles)
    : obstacles_(std::move(obstacles)),
      half_size_(field.half_size()),
      corner_(field.corner),
      cell_size_(std::sqrt(field.length * field.width / std::min(256 + 16.0 * std::ssize(obstacles_), 10000.0))),
      columns_(static_cast<int>(field.length / cell_size_) + 1),
      rows_(static_cast<int>(field.width / cell_size_) + 1) {
    std::vector<double> distances(obstacles_.size());
    for (int row = 0; row < rows_; ++row) {
        for (int column = 0; column < columns_; ++column) {
            const Vec2 centre = Vec2{column + 0.5, row + 0.5} * cell_size_ - half_size_;
            double least = 1e300;
            for (std::size_t i = 0; i < obstacles_.size(); ++i) {
                distances[i] = clearance_from(obstacles_[i], centre).distance;
                least = std::min(least, distances[i]);
            }
            std::vector<std::uint32_t>& cell = candidates_.emplace_back();
            for (std::uint32_t i = 0; i < obstacles_.size(); ++i) {
                if (distances[i] <= least + std::numbers::sqrt2 * cell_size_) cell.push_back(i);
            }
        }
    }
}

Clearance ObstacleMap::clearance_from_obstacles(Vec2 point) const {
    const Vec2 cell = (point + half_size_) / cell_size_;
    const auto column = static_cast<std::size_t>(std::clamp(cell.x, 0.0, columns_ - 1.0));
    const auto row = static_cast<std::size_t>(std::clamp(cell.y, 0.0, rows_ - 1.0));
    Clearance nearest{1e9, {1, 0}};
    for (const std::uint32_t i : candidates_[row * static_cast<std::size_t>(columns_) + column]) {
        const Clearance next = clearance_from(obstacles_[i], point);
        if (next.distance < nearest.distance) nearest = next;
    }
    return nearest;
}

Clearance ObstacleMap::clearance(Vec2 point) const {
    return std::ranges::min(clearance_from_walls(half_size_, corner_, point), clearance_from_obstacles(point), {},
                            &Clearance::distance);
}

bool ObstacleMap::is_clear(const Segment& way, double radius) const {
    const double span = distance(way.from, way.to);
    const Vec2 along = unit(way.to - way.from);
    double room = clearance(way.from).distance;
    const double needed = std::max(radius / 4, 0.95 * std::min({radius, room, clearance(way.to).distance}));
    for (double done = 0; room >= needed; room = clearance(way.from + along * done).distance) {
        if (done >= span) return true;
        done = std::min(span, done + std::max(room - needed, needed / 3));
    }
    return false;
}

Vec2 ObstacleMap::pushed_clear(Vec2 point, double radius) const {
    for (int push = 0; push < 4; ++push) {
        const Clearance nearest = clearance(point);
        if (nearest.distance >= radius) break;
        point += nearest.away * (radius - nearest.distance);
    }
    return point;
}

}  // namespace mirobridge
