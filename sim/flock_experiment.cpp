#include "sim/flock_experiment.hpp"

#include "core/flocking/coverage.hpp"

namespace mirobridge::sim {
namespace {

using flocking::Boid;
using flocking::Job;
using flocking::Method;

bool explores(Job job) {
    return job == Job::covering || job == Job::searching;
}

/// On a sunflower's spiral, from the middle outward, leaving out places that are not free.
std::vector<Boid> huddle(const flocking::FlockTask& task, Vec2 centre, int members) {
    constexpr double golden_angle = 2.39996;
    std::vector<Boid> flock;
    for (int place = 0; std::ssize(flock) < members; ++place) {
        const double out = std::fmod(0.6 * task.settings.spacing * std::sqrt(place), 2 * length(task.map->half_size()));
        const Vec2 position = centre + Angle::from_radians(golden_angle * place).direction() * out;
        if (task.map->clearance(position).distance > task.settings.radius) flock.push_back({position});
    }
    return flock;
}

FlockFloor floor_for(const Experiment& experiment) {
    if (explores(experiment.job)) return town_floor(experiment.seed, experiment.goal_speed);
    const double huddle_radius = 0.6 * experiment.settings.spacing * std::sqrt(experiment.members);
    return cluttered_floor(experiment.seed, std::clamp(1.5 * huddle_radius, 1.3, 5.0), experiment.obstacle_size);
}

void note_plans(const flocking::Behaviour& behaviour, FlockResult& result) {
    result.plan = behaviour.plan();
    if (behaviour.path_finder() != nullptr) result.expanded = behaviour.path_finder()->expanded();
    const flocking::Roadmap* roadmap = behaviour.roadmap();
    for (flocking::Roadmap::Node node = 0; roadmap != nullptr && node < roadmap->places().size(); ++node) {
        for (const flocking::Roadmap::Edge& edge : roadmap->edges_of(node)) {
            if (edge.to > node) result.roadmap.push_back({roadmap->places()[node], roadmap->places()[edge.to]});
        }
    }
}

}  // namespace

Swarm::Swarm(const flocking::FlockTask& task, std::unique_ptr<flocking::Behaviour> behaviour, std::vector<Boid> flock)
    : task_(task),
      rules_(*task.map, task.settings),
      behaviour_(std::move(behaviour)),
      flock_(std::move(flock)),
      urges_(flock_.size()) {}

void Swarm::step() {
    behaviour_->urge(flock_, time(), urges_);
    const std::span<const Vec2> wanted = rules_.steer(flock_, urges_);
    const double radius = task_.settings.radius;
    for (std::size_t i = 0; i < flock_.size(); ++i) {
        Boid& boid = flock_[i];
        boid.velocity += at_most(wanted[i] - boid.velocity, task_.settings.acceleration * period.count());
        // In steps no longer than its radius, nothing is thin enough to pass through.
        const int parts = static_cast<int>(length(boid.velocity) * period.count() / radius) + 1;
        for (int part = 0; part < parts; ++part) {
            boid.position += boid.velocity * (period.count() / parts);
            const Clearance nearest = task_.map->clearance(boid.position);
            if (nearest.distance >= radius) continue;
            boid.position += nearest.away * (radius - nearest.distance);
            boid.velocity -= nearest.away * std::min(0.0, dot(boid.velocity, nearest.away));
        }
    }
    ++steps_;
}

Experiment standard_experiment(Job job, Method method) {
    Experiment experiment{job, method};
    if (job == Job::shepherding) {
        experiment.members = 30;
        // Sheep are driven in a body, which is wider than most gaps between full-size obstacles.
        experiment.obstacle_size = 0.6;
        experiment.duration = Seconds(300);
        experiment.settings = {.speed = 1,
                               .spacing = 0.15,
                               .neighbourhood = 2,
                               .alignment = 0.85,
                               .cohesion = 1,
                               .berth = 0.4,
                               .fright = 1.5,
                               .dog_speed = 2.2};
    }
    if (!explores(job)) return experiment;
    experiment.members = 50;
    experiment.duration = Seconds(job == Job::covering ? 90 : 180);
    experiment.settings = {.radius = 0.25,
                           .speed = 4,
                           .acceleration = 12,
                           .view = 5,
                           .margin = 0.5,
                           .spacing = 1,
                           .neighbourhood = 3,
                           .nodes = 120,
                           .cells = 100,
                           .berth = 1};
    return experiment;
}

FlockResult run_experiment(const Experiment& experiment) {
    FlockResult result{.floor = floor_for(experiment)};
    const ObstacleMap map(result.floor.field, result.floor.obstacles);
    const flocking::FlockTask task{&map, result.floor.goal, experiment.settings, experiment.seed};
    const int dogs = experiment.job == Job::shepherding ? 1 : 0;
    std::vector<Boid> start = huddle(task, result.floor.start, experiment.members + dogs);
    std::ranges::reverse(start);
    Swarm swarm(task, make_behaviour(experiment.job, experiment.method, task), start);
    flocking::Coverage coverage(map, task.settings.view);
    result.trails.resize(start.size());

    constexpr int steps_a_look = 3;
    while (swarm.time() < experiment.duration - Swarm::period / 2) {
        for (int step = 0; step < steps_a_look; ++step) swarm.step();
        const std::span<const Boid> members = std::span(swarm.flock()).subspan(static_cast<std::size_t>(dogs));
        coverage.look(members);
        const Vec2 goal = task.goal.at(swarm.time());
        result.arrived = static_cast<int>(std::ranges::count_if(
            members, [&](const Boid& boid) { return distance(boid.position, goal) < task.goal.radius; }));
        result.coverage = coverage.share();
        const double share =
            experiment.job == Job::covering ? result.coverage : result.arrived / static_cast<double>(members.size());
        result.curve.push_back({swarm.time().count(), share});
        for (std::size_t i = 0; i < start.size(); ++i) result.trails[i].push_back(swarm.flock()[i].position);
        if (!result.first_arrival && result.arrived > 0) result.first_arrival = swarm.time();
        if (result.nine_tenths) continue;
        for (const Boid& boid : members)
            result.travelled += length(boid.velocity) * steps_a_look * Swarm::period.count() / experiment.members;
        if (share >= 0.9) result.nine_tenths = swarm.time();
    }
    note_plans(swarm.behaviour(), result);
    return result;
}

}  // namespace mirobridge::sim
