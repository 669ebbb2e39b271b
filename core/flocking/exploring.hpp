#pragma once

#include "core/flocking/behaviour.hpp"

namespace mirobridge::flocking {

/// Explorers that kept together would all see the same, so with any method they seek company only this much.
inline constexpr double explorers_company = 0.2;

/// Each member walks the roadmap, makes each edge that it takes heavier, and prefers light ones.
std::unique_ptr<Behaviour> covering_as_ants(const FlockTask& task);

/// Each member walks the roadmap and prefers heavy edges. An edge that has been tried is made lighter, and a way that
/// leads to the goal heavier.
std::unique_ptr<Behaviour> searching_as_ants(const FlockTask& task);

/// Plain boids, which know nothing of the floor. With `seeks_goal`, one that sees the goal stays there.
std::unique_ptr<Behaviour> wandering(const FlockTask& task, bool seeks_goal);

/// With full knowledge: each member takes the shortest way to a place that nobody has seen or is heading for.
std::unique_ptr<Behaviour> covering_what_is_unseen(const FlockTask& task);

}  // namespace mirobridge::flocking
