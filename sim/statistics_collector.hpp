#pragma once

#include <span>

#include "core/loop/arena.hpp"
#include "core/referee/referee_state.hpp"
#include "core/world/ball_model.hpp"

namespace mirobridge::sim {

/// One team's game, without its shoot-out. A ball is *going in* if it would roll straight into the goal.
struct TeamStatistics {
    int own_goals = 0;     ///< conceded from its own touch of a ball that was not going in
    int deflections = 0;   ///< other goals conceded that it touched last
    int shots = 0;         ///< touches that left the ball going in, at most one a second
    int passes = 0;        ///< the ball rolled 20 cm or more from one of its robots to another
    Seconds possession{};  ///< for which it had touched the ball last
    std::array<int, fouls.size()> fouls_by_cause{};  ///< a dead ball that is nobody's fault counts for both
    int penalties_given_away = 0;
    Seconds longest_stuck{};        ///< for which a robot was told to move, yet kept within 2 cm and 20°
    Seconds longest_stuck_alone{};  ///< the same, of the time in which no opponent was near enough to hold it

    friend bool operator==(const TeamStatistics&, const TeamStatistics&) = default;
};

/// Keeps a game's statistics from the simulator's truth.
class StatisticsCollector {
public:
    StatisticsCollector(Field field, BallModel ball);

    /// Once a cycle, before the referee judges. `touches` are the robots that the ball has met since the last.
    void watch(const World& truth, std::span<const RobotId> touches, std::span<const Command> commands,
               const RefereeState& referee);
    /// Once a cycle, after the referee has judged.
    void note_calls(const RefereeState& referee);

    const PerTeam<TeamStatistics>& statistics() const { return statistics_; }
    Seconds played() const { return played_; }

private:
    struct Stay {
        Pose pose;
        Seconds stuck_for{};
        Seconds alone_for{};
        Seconds idle_for{};
    };

    /// What is remembered since the last restart.
    struct Play {
        std::optional<BallState> ball;
        std::optional<RobotId> last_touch;
        Vec2 touched_at;
        PerTeam<bool> sent_in_by_itself;  ///< the latest touch of a ball that was not going into its goal was its own
        PerTeam<std::optional<Seconds>> last_shot;
        PerRobot<Stay> stays;
    };

    bool going_in(const BallState& ball, Side goal) const;
    void note_touches(const World& truth, std::span<const RobotId> touches, const RefereeState& referee);
    void note_stay(const World& truth, const RobotState& robot, WheelSpeeds wanted, Seconds elapsed);

    Field field_;
    BallModel ball_model_;
    PerTeam<TeamStatistics> statistics_;
    Play play_;
    Seconds time_{};
    Seconds played_{};
    PerTeam<int> score_;
    int calls_ = 0;
};

}  // namespace mirobridge::sim
