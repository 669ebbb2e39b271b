#pragma once

#include <memory>

#include "core/strategy/strategy.hpp"
#include "core/strategy/team/team_settings.hpp"

namespace mirobridge {

/// The built-in team. Each cycle it reads the game, picks a keeper and a striker, chooses the striker's play, and
/// gives the others the posts of its formation at the least cost in all.
std::unique_ptr<Strategy> make_team(TeamSettings settings);

}  // namespace mirobridge
