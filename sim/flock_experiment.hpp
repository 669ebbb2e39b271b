#pragma once

#include "sim/flock_floors.hpp"

namespace mirobridge::sim {

/// A flock of points with bounded speed and acceleration. Obstacles are solid, and members only steer clear of one
/// another.
class Swarm {
public:
    static constexpr Seconds period{1.0 / 30};

    /// The task's map has to outlive it.
    Swarm(const flocking::FlockTask& task, std::unique_ptr<flocking::Behaviour> behaviour,
          std::vector<flocking::Boid> flock);

    void step();

    Seconds time() const { return steps_ * period; }
    const std::vector<flocking::Boid>& flock() const { return flock_; }
    const flocking::Behaviour& behaviour() const { return *behaviour_; }

private:
    flocking::FlockTask task_;
    flocking::BoidRules rules_;
    std::unique_ptr<flocking::Behaviour> behaviour_;
    std::vector<flocking::Boid> flock_;
    std::vector<flocking::Steering> urges_;
    int steps_ = 0;
};

struct Experiment {
    flocking::Job job = flocking::Job::homing;
    flocking::Method method = flocking::Method::roadmap;
    std::uint64_t seed = 1;  ///< decides the floor and the roadmap; every method gets the same floor
    int members = 40;        ///< the dog is not one of them
    Seconds duration{30};
    double goal_speed = 0;     ///< m/s, in searching
    double obstacle_size = 1;  ///< times the usual, in homing and shepherding
    flocking::FlockSettings settings;
};

/// At its standard sizes.
Experiment standard_experiment(flocking::Job job, flocking::Method method);

struct FlockResult {
    int arrived = 0;      ///< members within the goal's radius at the end
    double coverage = 0;  ///< the share of the free floor that was in sensor range
    std::optional<Seconds> first_arrival;
    std::optional<Seconds> nine_tenths;  ///< when 90 % had arrived, or in covering had been seen
    double travelled = 0;                ///< m, by the mean member until then
    std::size_t expanded = 0;            ///< nodes or cells, in all searches

    // For drawing.
    FlockFloor floor;
    std::vector<Segment> roadmap;
    std::vector<Vec2> plan;
    std::vector<std::vector<Vec2>> trails;  ///< the dog's first
    std::vector<Vec2> curve;                ///< against time, the share that has arrived or been seen
};

FlockResult run_experiment(const Experiment& experiment);

}  // namespace mirobridge::sim
