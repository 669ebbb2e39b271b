#pragma once

#include "core/referee/referee_state.hpp"
#include "core/referee/rules.hpp"
#include "core/world/field.hpp"

namespace mirobridge {

/// The robots that one team has for a restart, and where its strategy wants them.
struct Squad {
    std::vector<int> numbers;  ///< rising
    Places wishes;             ///< for a team that attacks +x
};

/// Where the ball lies for a restart that was caused `near` some point. The team that takes it defends `side`.
Vec2 ball_place(const Field& field, const Rules& rules, RestartKind kind, Side side, Vec2 near);

/// The call as `team` sees it, defending `side`.
Restart restart_for(const Call& call, Team team, Side side);

/// A place for every robot at the referee's latest call. A wish that is missing, not finite, against the rules or on
/// top of something is replaced. Under an outside referee, only that one judges the rules.
LineUp line_up(const Field& field, const Rules& rules, const RefereeState& state, const PerTeam<Squad>& squads);

}  // namespace mirobridge
