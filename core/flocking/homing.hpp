#pragma once

#include "core/flocking/behaviour.hpp"

namespace mirobridge::flocking {

/// Each member steers for the subgoals of a planned way in turn, and stays about the goal once it sees it.
std::unique_ptr<Behaviour> homing_by_subgoals(const FlockTask& task, std::unique_ptr<PathFinder> finder);

/// The goal attracts and obstacles repel. Nothing is planned, so members are caught where the two cancel.
std::unique_ptr<Behaviour> homing_down_a_potential(const FlockTask& task);

}  // namespace mirobridge::flocking
