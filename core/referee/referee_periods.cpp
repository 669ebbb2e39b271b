#include "core/referee/announcements.hpp"
#include "core/referee/referee.hpp"

namespace mirobridge {
namespace {

std::optional<Seconds> length_of(Period period, const Rules& rules) {
    switch (period) {
        case Period::free_play: break;
        case Period::first_half:
        case Period::second_half: return rules.half;
        case Period::first_overtime:
        case Period::second_overtime: return rules.overtime.half;
        case Period::shoot_out: return rules.shoot_out.time;
    }
    return std::nullopt;
}

/// Whether one team can no longer catch up, or the kicks have run out.
bool shoot_out_is_over(const RefereeState& state, const Rules::ShootOut& rule) {
    const PerTeam<int>& kicks = state.shoot_out_kicks;
    const int rounds = std::max({rule.kicks, kicks.blue, kicks.yellow});
    for (const Team team : both_teams) {
        if (state.shoot_out_score[team] + rounds - kicks[team] < state.shoot_out_score[other(team)]) return true;
    }
    return std::min(kicks.blue, kicks.yellow) >= std::max(rule.kicks, rule.most_kicks);
}

}  // namespace

std::optional<Team> Referee::leader(const PerTeam<int>& score) {
    if (score.blue == score.yellow) return std::nullopt;
    return score.blue > score.yellow ? Team::blue : Team::yellow;
}

void Referee::end_period() {
    const Period period = state_.period;
    if (period == Period::first_half) {
        state_.phase = Phase::half_time;
        state_.wait_left = rules_.half_time;
        news_.push_back("Half time: " + score_in_words(state_));
    } else if (period == Period::shoot_out) {
        if (state_.call && state_.call->team) ++state_.shoot_out_kicks[*state_.call->team];
        next_kick();
    } else if (period == Period::first_overtime && rules_.overtime.halves > 1) {
        kick_off_period(Period::second_overtime);
    } else if (period == Period::second_half && !leader(state_.score) && rules_.overtime.halves > 0) {
        kick_off_period(Period::first_overtime);
    } else if (!leader(state_.score) && rules_.shoot_out.kicks > 0) {
        next_kick();
    } else {
        finish(leader(state_.score));
    }
}

void Referee::set_period(Period period) {
    state_.period = period;
    state_.clock = {};
    state_.time_left = length_of(period, rules_);
    state_.winner.reset();
    state_.forfeited.reset();
    unsettled_ = {};
}

void Referee::kick_off_period(Period period) {
    set_period(period);
    const bool second = period == Period::second_half || period == Period::second_overtime;
    if (second && rules_.change_sides) state_.blue_side = other(state_.blue_side);
    give({.team = second ? other(opens_) : opens_, .cause = Cause::period, .reason = std::string(name(period))});
    if (period == Period::second_half) state_.wait_left = rules_.forfeit_after;
}

void Referee::next_kick() {
    if (shoot_out_is_over(state_, rules_.shoot_out)) return finish(leader(state_.shoot_out_score));
    set_period(Period::shoot_out);
    const PerTeam<int>& kicks = state_.shoot_out_kicks;
    const Team team = kicks[opens_] > kicks[other(opens_)] ? other(opens_) : opens_;
    give({.kind = RestartKind::penalty,
          .team = team,
          .cause = Cause::period,
          .reason = "kick " + std::to_string(kicks[team] + 1) + " of the shoot-out"});
}

void Referee::finish(std::optional<Team> winner) {
    state_.phase = Phase::over;
    state_.winner = winner;
    state_.waiting_for = Wait::nothing;
    state_.wait_left.reset();
    news_.push_back((winner ? capitalised(name(*winner)) + " wins" : "A draw") +
                    (state_.forfeited ? " by forfeit" : "") + ": " + score_in_words(state_));
}

}  // namespace mirobridge
