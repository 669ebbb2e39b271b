#include "core/flocking/lattice.hpp"

namespace mirobridge::flocking {

// A diagonal step is shorter than twice the least room, so no step crosses a wall, however thin.
Lattice::Lattice(const ObstacleMap& map, double radius)
    : map_(&map),
      corner_(-map.half_size()),
      step_(std::max(1.6 * radius, length(map.half_size()) / 300)),
      least_room_(0.75 * step_),
      columns_(static_cast<Point>(2 * map.half_size().x / step_) + 2),
      rows_(static_cast<Point>(2 * map.half_size().y / step_) + 2) {
    for (Point point = 0; point < columns_ * rows_; ++point) rooms_.push_back(map.clearance(place_of(point)).distance);
}

Vec2 Lattice::place_of(Point point) const {
    const Point row = point / columns_;
    return corner_ + Vec2{static_cast<double>(point % columns_), static_cast<double>(row)} * step_;
}

std::vector<Lattice::Source> Lattice::around(Vec2 place) const {
    place = map_->pushed_clear(place, 1.2 * step_);
    const Vec2 cell = (place - corner_) / step_;
    const Point first = static_cast<Point>(std::clamp(cell.y, 0.0, rows_ - 2.0)) * columns_ +
                        static_cast<Point>(std::clamp(cell.x, 0.0, columns_ - 2.0));
    std::vector<Source> points;
    for (const Point point : {first, first + 1, first + columns_, first + columns_ + 1}) {
        if (rooms_[point] >= least_room_) points.push_back({point, distance(place, place_of(point))});
    }
    return points;
}

Lattice::Point Lattice::downhill(Point point, const Costs& costs) const {
    Point lowest = point;
    for (const Point row : {point - columns_, point, point + columns_}) {
        for (const Point next : {row - 1, row, row + 1}) {
            if (costs.to[next] < costs.to[lowest]) lowest = next;
        }
    }
    return lowest;
}

}  // namespace mirobridge::flocking
