#pragma once

#include <utility>

#include "core/referee/foul_watch.hpp"
#include "core/referee/restart_watch.hpp"
#include "core/referee/ruling.hpp"

namespace mirobridge {

/// Runs a match, or free play, which has goals but no fouls and no clock. It judges from the tracked world, so it
/// serves any arena, and it moves nothing itself.
///
///     playing ── a goal, a foul ──► placing ── all is ready ──► playing
///     playing ── time is up ──► half_time ──► placing,  or placing for overtime or a shoot-out,  or over
///     any phase ── a ruling ──► halted or time_out ──► the phase that it left
///
/// People reach into the field in a halt, a time-out, half time, and after the match. With real robots, nothing
/// moves after those until `resume`.
class Referee {
public:
    /// Starts in free play, with the ball in play.
    Referee(Field field, Rules rules, Side blue_side);

    /// Once for each picture.
    void judge(const World& world, const Circumstances& circumstances);
    /// Obeys, or says why it cannot.
    std::optional<std::string> rule(const Ruling& ruling);
    /// For the next match that is started.
    void set_rules(Rules rules) { rules_ = std::move(rules); }
    void set_robots_real(bool real) { robots_real_ = real; }
    /// The world jumped: a ball that now lies in a goal was not scored.
    void world_jumped();

    /// Play does not restart until the referee has been told where the robots are to stand.
    bool needs_line_up() const { return state_.phase == Phase::placing && !lined_up_; }
    void set_line_up(LineUp line_up);

    const RefereeState& state() const { return state_; }
    /// The match as one team's strategy is told it.
    GameState game_for(Team team) const;
    /// One sentence for each thing that has happened since it was last asked.
    std::vector<std::string> take_update() { return std::exchange(news_, {}); }

private:
    /// What was seen since an outside referee's last restart. Its next one decides what counts.
    struct Unsettled {
        PerTeam<int> goals;
        std::optional<Side> ball_at_goal;  ///< when play stopped
    };

    // referee.cpp: play, goals and restarts
    bool in_match() const { return state_.period != Period::free_play; }
    /// Whether a half or a shoot-out is under way, if only interrupted.
    bool under_way() const;
    void judge_break(const Circumstances& circumstances, Seconds elapsed);
    void judge_play(const World& world, const Circumstances& circumstances, Seconds elapsed);
    std::optional<Team> scorer(const World& world);
    void judge_restart(const World& world, const Circumstances& circumstances, Seconds elapsed);
    bool waits_for_a_team(const World& world, Seconds elapsed);
    void give(Call call);
    void whistle();
    void judge_goal(Team team);
    void award_goal(Team team);

    // referee_periods.cpp: halves, overtime and the shoot-out
    static std::optional<Team> leader(const PerTeam<int>& score);
    void end_period();
    void set_period(Period period);
    void kick_off_period(Period period);
    void next_kick();
    void finish(std::optional<Team> winner);

    // referee_rulings.cpp: what a person decides
    std::optional<std::string> obey(const Ruling& ruling);
    bool is_in_a_break() const;
    void start_over(Period period);
    std::optional<std::string> give_restart(const Ruling& ruling);
    std::optional<std::string> give_goal(Team team);
    std::optional<std::string> take_back_goal(Team team);
    void settle_goals(const Ruling& restart);
    std::optional<std::string> take_time_out(Team team);
    void interrupt(Phase phase);
    void resume();

    Field field_;
    Rules rules_;
    RefereeState state_;
    Team opens_ = Team::blue;                                   ///< kicks off the first half
    Phase interrupted_ = Phase::playing;                        ///< what a halt or a time-out goes back to
    std::optional<std::pair<Team, RefereeState>> before_goal_;  ///< until play restarts, so that it can be taken back
    bool robots_real_ = false;
    bool awaits_first_call_ = false;  ///< of an outside referee; nobody has halted play
    bool lined_up_ = false;
    Seconds placing_for_{};
    bool asked_for_ball_ = false;
    FoulWatch fouls_;
    DeadBallWatch free_play_ball_;
    RestartWatch restart_;
    Unsettled unsettled_;

    std::optional<Seconds> last_time_;
    Vec2 ball_;             ///< where it was last known to be
    bool ball_out_ = true;  ///< it has to come onto the field before it can score
    std::optional<RobotId> last_touch_;
    std::vector<std::string> news_;
};

}  // namespace mirobridge
