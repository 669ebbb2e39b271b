#include "core/strategy/team/detours.hpp"

#include <utility>

#include "core/strategy/actions.hpp"
#include "core/strategy/avoidance.hpp"
#include "core/world/scene.hpp"

namespace mirobridge {

void Detours::set_scene(const Situation& situation) {
    if (std::exchange(scene_, situation.scene) == situation.scene) return;
    finder_.reset();
    map_.reset();
    if (!scene_ || scene_->obstacles.empty()) return;
    constexpr int cells = 80;
    radius_ = situation.field.robot_size / std::numbers::sqrt2;
    map_ = std::make_unique<ObstacleMap>(situation.field, scene_->obstacles);
    finder_.emplace(*map_, cells, 1.2 * radius_, 2 * radius_);
}

WheelSpeeds Detours::toward(const Player& player, Vec2 target, WheelSpeeds direct) {
    if (!map_) return direct;
    const Vec2 here = player.pose.position;
    // The field's walls are in the map too, and a robot or the ball may touch those.
    const auto is_in_reach = [&](Vec2 place) {
        return map_->is_clear({map_->pushed_clear(here, radius_), map_->pushed_clear(place, radius_)}, 1.3 * radius_);
    };
    if (!is_in_reach(target)) {
        const std::vector<Vec2> way = finder_->path(here, target);
        const auto hidden = std::ranges::find_if_not(way, is_in_reach);
        if (!way.empty()) direct = go_to(player, hidden - way.begin() > 2 ? *(hidden - 1) : way[1]);
    }
    return keep_off(player.pose, player.limits, direct, *map_, radius_);
}

}  // namespace mirobridge
