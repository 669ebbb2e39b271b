#include "core/flocking/behaviour.hpp"

#include "core/flocking/exploring.hpp"
#include "core/flocking/grid_finder.hpp"
#include "core/flocking/homing.hpp"
#include "core/flocking/roadmap_builder.hpp"
#include "core/flocking/shepherding.hpp"

namespace mirobridge::flocking {

std::vector<Method> methods_for(Job job) {
    if (job == Job::homing) return {Method::roadmap, Method::potential, Method::astar};
    if (job == Job::shepherding) return {Method::roadmap, Method::astar};
    return {Method::roadmap, Method::boids, Method::oracle};
}

std::unique_ptr<Behaviour> make_behaviour(Job job, Method method, const FlockTask& task) {
    if (job == Job::shepherding) return shepherding(task, make_wayfinder(method, task));
    if (method == Method::potential) return homing_down_a_potential(task);
    if (method == Method::boids) return wandering(task, job == Job::searching);
    if (job == Job::covering) return method == Method::oracle ? covering_what_is_unseen(task) : covering_as_ants(task);
    if (job == Job::searching && method == Method::roadmap) return searching_as_ants(task);
    // To search with full knowledge is to go home.
    return homing_by_subgoals(task, make_wayfinder(method, task));
}

Roadmap make_roadmap(const FlockTask& task) {
    if (task.roadmap) return *task.roadmap;
    const FlockSettings& settings = task.settings;
    return build_roadmap(*task.map, static_cast<int>(settings.nodes), settings.radius, settings.berth,
                         Random(task.seed, 31));
}

std::unique_ptr<PathFinder> make_wayfinder(Method method, const FlockTask& task) {
    const FlockSettings& settings = task.settings;
    if (method != Method::astar) return std::make_unique<Roadmap>(make_roadmap(task));
    return std::make_unique<GridFinder>(*task.map, static_cast<int>(settings.cells), settings.radius, settings.berth);
}

bool is_in_view(const FlockTask& task, Vec2 member, Vec2 point) {
    return distance(member, point) < task.settings.view && task.map->is_clear({member, point}, task.settings.radius);
}

Steering settle_at(const FlockTask& task, Vec2 member, Seconds time) {
    const Vec2 goal = task.goal.at(time);
    const Vec2 drift = (task.goal.at(time + Seconds(0.1)) - goal) / (0.1 * task.settings.speed);
    const Vec2 way = goal - member;
    const double pull = std::clamp(length(way) / task.goal.radius - 0.2, 0.0, 1.0);
    return {drift + unit(way) * pull, 0};
}

}  // namespace mirobridge::flocking
