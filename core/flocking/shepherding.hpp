#pragma once

#include "core/flocking/behaviour.hpp"

namespace mirobridge::flocking {

/// The first member is a dog, and the only one that knows of the goal. The rest flock, and flee from it. It plans a way
/// for them, and runs to where its forecast says that the hindmost would flee along that way.
std::unique_ptr<Behaviour> shepherding(const FlockTask& task, std::unique_ptr<PathFinder> finder);

}  // namespace mirobridge::flocking
