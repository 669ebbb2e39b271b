#pragma once

#include "core/strategy/planning/search.hpp"

namespace mirobridge {

/// Adds the robot's chosen play with its predicted ways, and a dot where each option that was weighed left the ball.
/// `search` has to have a plan.
void explain(const planning::Context& context, const Player& player, WheelSpeeds under_way,
             const planning::Search& search, std::vector<Drawing>& drawings);

}  // namespace mirobridge
