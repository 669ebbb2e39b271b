#include "core/flocking/coverage.hpp"
#include "core/flocking/exploring.hpp"
#include "core/flocking/route.hpp"

namespace mirobridge::flocking {
namespace {

class Wandering final : public Behaviour {
public:
    Wandering(FlockTask task, bool seeks_goal)
        : task_(std::move(task)), seeks_goal_(seeks_goal), random_(task_.seed, 33) {}

    void urge(std::span<const Boid> flock, Seconds time, std::span<Steering> urges) override {
        const FlockSettings& settings = task_.settings;
        const double elapsed = (time - std::exchange(last_time_, time)).count();
        while (courses_.size() < flock.size()) courses_.push_back(Angle::from_radians(random_.within(pi)).direction());
        for (std::size_t i = 0; i < flock.size(); ++i) {
            const Vec2 here = flock[i].position;
            // Its course yields to where its neighbours take it, and bounces off obstacles.
            Vec2& course = courses_[i];
            course = rotated(unit(course + flock[i].velocity * (elapsed / settings.spacing)),
                             Angle::from_radians(random_.normal(settings.wander * std::sqrt(elapsed))));
            const Clearance nearest = task_.map->clearance(here);
            if (nearest.distance < settings.radius + 2 * settings.margin)
                course -= nearest.away * (2 * std::min(0.0, dot(course, nearest.away)));
            const bool found = seeks_goal_ && is_in_view(task_, here, task_.goal.at(time));
            urges[i] = found ? settle_at(task_, here, time) : Steering{course, explorers_company};
        }
    }

private:
    FlockTask task_;
    bool seeks_goal_;
    Random random_;
    Seconds last_time_{};
    std::vector<Vec2> courses_;
};

class CoveringWhatIsUnseen final : public Behaviour {
public:
    explicit CoveringWhatIsUnseen(FlockTask task)
        : task_(std::move(task)),
          finder_(make_wayfinder(Method::astar, task_)),
          coverage_(*task_.map, task_.settings.view) {}

    void urge(std::span<const Boid> flock, Seconds time, std::span<Steering> urges) override {
        routes_.resize(flock.size());
        coverage_.look(flock);
        std::optional<std::vector<Vec2>> unseen;
        for (std::size_t i = 0; i < flock.size(); ++i) {
            const Vec2 here = flock[i].position;
            Route& route = routes_[i];
            if (route.is_empty() || !coverage_.is_unseen(route.end())) {
                if (!unseen) unseen = coverage_.unseen_places(3);
                if (unseen->empty()) unseen = coverage_.unseen_places(1);
                route = {};
                if (!unseen->empty()) route = Route(way_to(here, loneliest(*unseen, here)));
            }
            urges[i] = {};
            if (!route.is_empty())
                urges[i] = {unit(route.subgoal(here, time, *task_.map, *finder_, task_.settings) - here), 0};
        }
    }

    const PathFinder* path_finder() const override { return finder_.get(); }

private:
    /// Near to `here`, and far from where the others are heading.
    Vec2 loneliest(const std::vector<Vec2>& places, Vec2 here) const {
        const double claim = 3 * task_.settings.view;
        return std::ranges::min(places, {}, [&](Vec2 place) {
            double cost = distance(place, here);
            for (const Route& other : routes_) {
                if (!other.is_empty()) cost += 8 * std::max(0.0, claim - distance(other.end(), place));
            }
            return cost;
        });
    }

    std::vector<Vec2> way_to(Vec2 here, Vec2 place) {
        if (task_.map->is_clear({here, place}, task_.settings.radius)) return {place};
        const std::vector<Vec2> way = finder_->path(here, place);
        return way.empty() ? std::vector{place} : way;
    }

    FlockTask task_;
    std::unique_ptr<PathFinder> finder_;
    Coverage coverage_;
    std::vector<Route> routes_;
};

}  // namespace

std::unique_ptr<Behaviour> wandering(const FlockTask& task, bool seeks_goal) {
    return std::make_unique<Wandering>(task, seeks_goal);
}

std::unique_ptr<Behaviour> covering_what_is_unseen(const FlockTask& task) {
    return std::make_unique<CoveringWhatIsUnseen>(task);
}

}  // namespace mirobridge::flocking
