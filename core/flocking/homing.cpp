#include "core/flocking/homing.hpp"

#include "core/flocking/route.hpp"

namespace mirobridge::flocking {
namespace {

class HomingBySubgoals final : public Behaviour {
public:
    HomingBySubgoals(FlockTask task, std::unique_ptr<PathFinder> finder)
        : task_(std::move(task)), finder_(std::move(finder)) {}

    void urge(std::span<const Boid> flock, Seconds time, std::span<Steering> urges) override {
        routes_.resize(flock.size());
        const Vec2 goal = task_.goal.at(time);
        const auto is_stale = [&](Vec2 end) { return distance(end, goal) > task_.settings.view / 2; };
        if (!plans_.empty() && is_stale(plans_.front().to)) plans_.clear();
        for (std::size_t i = 0; i < flock.size(); ++i) {
            const Vec2 here = flock[i].position;
            Route& route = routes_[i];
            if (is_in_view(task_, here, goal)) {
                urges[i] = settle_at(task_, here, time);
                route = Route({goal});
                continue;
            }
            if (route.is_empty() || is_stale(route.end())) route = Route(way_from(here, goal));
            urges[i] = {unit(route.subgoal(here, time, *task_.map, *finder_, task_.settings) - here)};
        }
    }

    const PathFinder* path_finder() const override { return finder_.get(); }
    std::vector<Vec2> plan() const override { return plans_.empty() ? std::vector<Vec2>{} : plans_.front().subgoals; }

private:
    struct Plan {
        Vec2 from;
        Vec2 to;
        std::vector<Vec2> subgoals;
    };

    /// Members that start together share one search.
    const std::vector<Vec2>& way_from(Vec2 here, Vec2 goal) {
        for (const Plan& plan : plans_) {
            if (is_in_view(task_, here, plan.from)) return plan.subgoals;
        }
        Plan& plan = plans_.emplace_back(Plan{here, goal, finder_->path(here, goal)});
        if (plan.subgoals.empty()) plan.subgoals = {goal};
        return plan.subgoals;
    }

    FlockTask task_;
    std::unique_ptr<PathFinder> finder_;
    std::vector<Plan> plans_;
    std::vector<Route> routes_;
};

class HomingDownAPotential final : public Behaviour {
public:
    explicit HomingDownAPotential(FlockTask task) : task_(std::move(task)) {}

    void urge(std::span<const Boid> flock, Seconds time, std::span<Steering> urges) override {
        const FlockSettings& settings = task_.settings;
        const Vec2 goal = task_.goal.at(time);
        for (std::size_t i = 0; i < flock.size(); ++i) {
            const Vec2 here = flock[i].position;
            const Clearance nearest = task_.map->clearance(here);
            const double nearness = std::max(0.0, 1 - (nearest.distance - settings.radius) / settings.field_reach);
            // At full speed however gentle the slope, or it would crawl along every wall.
            const Steering downhill{unit(unit(goal - here) + nearest.away * (settings.field_gain * nearness))};
            urges[i] = is_in_view(task_, here, goal) ? settle_at(task_, here, time) : downhill;
        }
    }

private:
    FlockTask task_;
};

}  // namespace

std::unique_ptr<Behaviour> homing_by_subgoals(const FlockTask& task, std::unique_ptr<PathFinder> finder) {
    return std::make_unique<HomingBySubgoals>(task, std::move(finder));
}

std::unique_ptr<Behaviour> homing_down_a_potential(const FlockTask& task) {
    return std::make_unique<HomingDownAPotential>(task);
}

}  // namespace mirobridge::flocking
