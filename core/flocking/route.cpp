#include "core/flocking/route.hpp"

namespace mirobridge::flocking {

Vec2 Route::subgoal(Vec2 position, Seconds time, const ObstacleMap& map, PathFinder& finder,
                    const FlockSettings& settings) {
    if (time < next_look_) return left_.back();
    next_look_ = time + Seconds(2 * settings.radius / settings.speed);
    const auto is_passed = [&] {
        const double gap = distance(position, left_.back());
        if (gap > settings.view) return false;
        return gap < settings.radius ||
               map.is_clear({position, left_[left_.size() - 2]}, settings.radius + settings.margin / 2);
    };
    while (left_.size() > 1 && is_passed()) left_.pop_back();

    constexpr int patience = 5;
    looks_in_vain_ = map.is_clear({position, left_.back()}, settings.radius / 2) ? 0 : looks_in_vain_ + 1;
    if (looks_in_vain_ > patience) {
        looks_in_vain_ = 0;
        const std::vector<Vec2> way_back = finder.path(position, left_.back());
        if (!way_back.empty()) left_.insert(left_.end(), way_back.rbegin() + 1, way_back.rend());
    }
    return left_.back();
}

}  // namespace mirobridge::flocking
