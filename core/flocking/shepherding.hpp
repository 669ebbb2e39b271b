#pragma once

#include "core/flocking/behaviour.hpp"

namespace mirobridge::flocking {

/// The first member is a dog, and the only one that knows of the goal. The rest flock, and flee from it. It drives them
/// from behind toward each subgoal of a planned way, and when they split it fetches the farthest group.
std::unique_ptr<Behaviour> shepherding(const FlockTask& task, std::unique_ptr<PathFinder> finder);

}  // namespace mirobridge::flocking
