#include "core/flocking/shepherding.hpp"

#include "core/flocking/partition.hpp"
#include "core/flocking/route.hpp"

namespace mirobridge::flocking {
namespace {

/// A sheep does not run into a pocket that it can see the end of. It takes the open way that is nearest to `away`.
Vec2 way_to_flee(const FlockTask& task, Vec2 sheep, Vec2 away) {
    const FlockSettings& settings = task.settings;
    for (const double look : {0.6 * settings.view, 0.3 * settings.view}) {
        for (const double degrees : {0, 20, -20, 40, -40, 60, -60, 85, -85, 110, -110, 140, -140, 180}) {
            const Vec2 way = rotated(away, Angle::from_degrees(degrees));
            if (task.map->clearance(sheep + way * look).distance > settings.radius + settings.margin &&
                task.map->is_clear({sheep, sheep + way * look}, settings.radius))
                return way;
        }
    }
    return away;
}

class Shepherding final : public Behaviour {
public:
    Shepherding(FlockTask task, std::unique_ptr<PathFinder> finder)
        : task_(std::move(task)), finder_(std::move(finder)) {}

    void urge(std::span<const Boid> flock, Seconds time, std::span<Steering> urges) override {
        if (flock.size() < 2) return;
        const FlockSettings& settings = task_.settings;
        const Vec2 dog = flock.front().position;
        const std::span<const Boid> sheep = flock.subspan(1);
        for (std::size_t i = 0; i < sheep.size(); ++i) {
            const Vec2 away = sheep[i].position - dog;
            const double fear = settings.repulsion * std::max(0.0, 1 - length(away) / settings.fright);
            urges[i + 1] = {fear > 0 ? way_to_flee(task_, sheep[i].position, unit(away)) * fear : Vec2{}};
        }
        const Vec2 goal = task_.goal.at(time);
        if (way_.empty() || distance(way_.back(), goal) > task_.goal.radius / 2) plan_way(sheep.front().position, goal);
        if (time >= next_thought_) think(dog, sheep, time);
        urges.front() = {{}, 0, settings.dog_speed};
        if (!straggler_) return;
        watch_progress(sheep[*straggler_].position, time);
        const Vec2 way = way_behind(dog, sheep[*straggler_].position + tail_, time) - dog;
        urges.front().way = at_most(way / (settings.speed * 0.2), 1) * settings.dog_speed;
    }

    const PathFinder* path_finder() const override { return finder_.get(); }
    std::vector<Vec2> plan() const override { return way_; }

private:
    void plan_way(Vec2 from, Vec2 goal) {
        way_ = finder_->path(from, goal);
        if (way_.empty()) way_ = {goal};
        driven_way_ = way_;
        left_from_.assign(way_.size(), 0);
        for (std::size_t i = way_.size() - 1; i > 0; --i)
            left_from_[i - 1] = left_from_[i] + distance(way_[i - 1], way_[i]);
    }

    /// About how far a sheep has to go. Off the way a metre counts for more, since obstacles may lie between.
    double way_left(Vec2 sheep) const {
        double least = 1e300;
        for (std::size_t i = 0; i < way_.size(); ++i)
            least = std::min(least, 1.5 * distance(sheep, way_[i]) + left_from_[i]);
        return least;
    }

    /// Picks the sheep to get behind, and the direction in which to drive it.
    void think(Vec2 dog, std::span<const Boid> sheep, Seconds time) {
        const FlockSettings& settings = task_.settings;
        next_thought_ = time + Seconds(settings.fright / 3 / settings.speed);
        const std::optional<std::size_t> last = std::exchange(straggler_, std::nullopt);
        double farthest = -1e300;
        for (std::size_t i = 0; i < sheep.size(); ++i) {
            const Vec2 at = sheep[i].position;
            if (distance(at, way_.back()) < (i == last ? 0.75 : 0.95) * task_.goal.radius) continue;
            // The dog finishes what is near before it runs across to what is only a little worse.
            const double left = way_left(at) + (i == last ? settings.fright / 2 : 0) - 0.3 * distance(at, dog);
            if (left < farthest) continue;
            farthest = left;
            straggler_ = i;
        }
        if (!straggler_) return;

        // A group is driven as one, from the side opposite to its subgoal.
        const std::vector<Vec2> group = group_of(sheep, *straggler_);
        const Vec2 centre = std::accumulate(group.begin(), group.end(), Vec2{}) / static_cast<double>(group.size());
        const Vec2 middle = std::ranges::min(group, {}, [&](Vec2 member) { return distance(member, centre); });
        const Vec2 subgoal = subgoal_for(middle, time);
        drive_ = unit(subgoal - middle);
        const Vec2 rear = std::ranges::min(group, {}, [&](Vec2 member) { return dot(member, drive_); });
        tail_ = middle + drive_ * dot(rear - middle, drive_) - sheep[*straggler_].position;
        learn_from_baulking(middle, subgoal, time);
    }

    /// Sheep will not go through every gap that they fit through. Where they mill about, another way is planned.
    void learn_from_baulking(Vec2 sheep, Vec2 subgoal, Seconds time) {
        const FlockSettings& settings = task_.settings;
        const bool moved_on = distance(sheep, milling_at_) > 1.3 * settings.fright;
        if (!moved_on && time < milling_since_ + Seconds(8 * settings.fright / settings.speed)) return;
        milling_at_ = sheep;
        milling_since_ = time;
        if (moved_on || distance(subgoal, way_.back()) < settings.fright) return;
        finder_->shun(subgoal, settings.berth);
        plan_way(sheep, way_.back());
    }

    std::vector<Vec2> group_of(std::span<const Boid> sheep, std::size_t member) const {
        Partition groups(sheep.size());
        for (std::size_t a = 0; a < sheep.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                if (distance(sheep[a].position, sheep[b].position) < 3 * task_.settings.spacing) groups.join(a, b);
            }
        }
        std::vector<Vec2> group;
        for (std::size_t i = 0; i < sheep.size(); ++i) {
            if (groups.group_of(i) == groups.group_of(member)) group.push_back(sheep[i].position);
        }
        return group;
    }

    /// Sheep stray, so their way is planned anew when they are far from it.
    Vec2 subgoal_for(Vec2 sheep, Seconds time) {
        const FlockSettings& settings = task_.settings;
        const auto is_handy = [&](Vec2 subgoal) {
            return distance(sheep, subgoal) < 2 * settings.view &&
                   task_.map->is_clear({sheep, subgoal}, settings.radius);
        };
        auto handy = std::find_if(driven_way_.rbegin(), driven_way_.rend(), is_handy);
        if (handy == driven_way_.rend()) {
            driven_way_ = finder_->path(sheep, way_.back());
            if (driven_way_.empty()) return way_.back();
            handy = driven_way_.rend() - 1;
        }
        return Route({handy.base() - 1, driven_way_.end()}).subgoal(sheep, time, *task_.map, *finder_, settings);
    }

    /// Where the dog steers. Until it is behind the sheep, it circles at a distance so as not to drive them the wrong
    /// way.
    Vec2 way_behind(Vec2 dog, Vec2 sheep, Seconds time) {
        const FlockSettings& settings = task_.settings;
        const ObstacleMap& map = *task_.map;
        const double near =
            time < rush_until_ ? settings.spacing : std::max(settings.spacing, settings.standoff * settings.fright);
        const Angle bearing = Angle::of(dog - sheep);
        const double to_go = (Angle::of(-drive_) - bearing).radians();
        const double astray = time < rush_until_ ? 0 : std::clamp((std::abs(to_go) - 0.4) / 1.2, 0.0, 1.0);
        const auto at = [&](double turn, double range) {
            return map.pushed_clear(sheep + (bearing + Angle::from_radians(turn)).direction() * range,
                                    settings.radius + settings.margin / 2);
        };
        const Vec2 post = at(to_go, near);
        const Vec2 on_circle =
            at(std::clamp(to_go, -0.9, 0.9), std::lerp(near, std::max(near, 0.9 * settings.fright), astray));
        // A detour is kept to until the post itself is in sight, or the dog would dither between the two.
        if (map.is_clear({dog, detour_.is_empty() ? on_circle : post}, settings.radius)) {
            detour_ = {};
            return map.is_clear({dog, on_circle}, settings.radius) ? on_circle : post;
        }
        if (detour_.is_empty() || distance(detour_.end(), post) > near ||
            distance(detour_.end(), dog) < settings.spacing) {
            const std::vector<Vec2> way = finder_->path(dog, post);
            detour_ = Route(way.empty() ? std::vector{post} : way);
        }
        return detour_.subgoal(dog, time, map, *finder_, settings);
    }

    /// Sheep that do not budge are rushed.
    void watch_progress(Vec2 sheep, Seconds time) {
        const FlockSettings& settings = task_.settings;
        const Seconds crossing{settings.fright / settings.speed};
        if (distance(sheep, last_progress_) > settings.fright / 2) {
            last_progress_ = sheep;
            progress_due_ = time + 3 * crossing;
        } else if (time > progress_due_) {
            rush_until_ = time + 2 * crossing;
            progress_due_ = time + 5 * crossing;
        }
    }

    FlockTask task_;
    std::unique_ptr<PathFinder> finder_;
    std::vector<Vec2> way_;
    std::vector<double> left_from_;  ///< m along the way, from each of its subgoals
    std::vector<Vec2> driven_way_;   ///< of the group that the dog is behind
    Seconds next_thought_{};
    std::optional<std::size_t> straggler_;  ///< the hindmost of the farthest group
    Vec2 drive_;
    Vec2 tail_;  ///< from the straggler to the middle of its group's rear
    Route detour_;
    Vec2 milling_at_;
    Seconds milling_since_{};
    Vec2 last_progress_;
    Seconds progress_due_{};
    Seconds rush_until_{};
};

}  // namespace

std::unique_ptr<Behaviour> shepherding(const FlockTask& task, std::unique_ptr<PathFinder> finder) {
    return std::make_unique<Shepherding>(task, std::move(finder));
}

}  // namespace mirobridge::flocking
