#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "core/flocking/boids.hpp"
#include "core/flocking/roadmap.hpp"
#include "core/random.hpp"
#include "core/world/scene.hpp"

namespace mirobridge::flocking {

enum class Job { homing, covering, searching, shepherding };
enum class Method { roadmap, potential, astar, boids, oracle };

inline constexpr std::array<std::string_view, 4> job_names{"homing", "covering", "searching", "shepherding"};
inline constexpr std::array<std::string_view, 5> method_names{"roadmap", "potential", "astar", "boids", "oracle"};

/// The roadmap first, then the baselines.
std::vector<Method> methods_for(Job job);

/// What a flock is given. The map has to outlive whatever is made from it.
struct FlockTask {
    const ObstacleMap* map = nullptr;
    Goal goal;  ///< of no use in covering
    FlockSettings settings;
    std::uint64_t seed = 1;
    std::optional<Roadmap> roadmap;  ///< one that is built already, for behaviours to start from
};

/// Decides where each member of a flock wants to go. It is the same for points in an experiment and for robots.
class Behaviour {
public:
    virtual ~Behaviour() = default;

    /// `flock` has the same members in the same order each time, and `time` counts from the start.
    /// In shepherding the first is the dog.
    virtual void urge(std::span<const Boid> flock, Seconds time, std::span<Steering> urges) = 0;
    /// What it plans with, if anything.
    virtual const PathFinder* path_finder() const { return nullptr; }
    /// The way that it last planned for the flock, if any.
    virtual std::vector<Vec2> plan() const { return {}; }

    const Roadmap* roadmap() const { return dynamic_cast<const Roadmap*>(path_finder()); }
};

/// `method` has to be one of the job's.
std::unique_ptr<Behaviour> make_behaviour(Job job, Method method, const FlockTask& task);

// The parts that behaviours share.

Roadmap make_roadmap(const FlockTask& task);
/// A grid for `Method::astar`, and otherwise a roadmap.
std::unique_ptr<PathFinder> make_wayfinder(Method method, const FlockTask& task);
/// Whether a member's sensor reaches `point`.
bool is_in_view(const FlockTask& task, Vec2 member, Vec2 point);
/// For a member that sees the goal: to go there and stay about it.
Steering settle_at(const FlockTask& task, Vec2 member, Seconds time);

}  // namespace mirobridge::flocking
