#pragma once

#include "config/value.hpp"
#include "core/world/field.hpp"
#include "core/world/scene.hpp"

namespace mirobridge::config {

/// The `goals` of a scene that has its obstacles and robots. Refuses one that a robot of `team` cannot reach.
std::vector<Goal> read_goals(const Value& list, const Field& field, const Scene& scene, Team team);

}  // namespace mirobridge::config
