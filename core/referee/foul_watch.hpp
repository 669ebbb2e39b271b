#pragma once

#include "core/referee/call.hpp"
#include "core/referee/rules.hpp"
#include "core/world/field.hpp"
#include "core/world/world.hpp"

namespace mirobridge {

/// Times how long the ball has lain dead. A ball that is out of sight counts as lying where it was.
class DeadBallWatch {
public:
    bool is_dead(const Rules::DeadBall& rule, Vec2 ball, Seconds elapsed);

private:
    std::optional<Vec2> resting_place_;
    Seconds resting_for_{};
    Vec2 sample_;
    Seconds sample_age_{};
    Seconds slow_for_{};
};

/// Watches one stretch of play for fouls. A robot is in an area when its centre is.
class FoulWatch {
public:
    /// One moment of play.
    struct Moment {
        const Field& field;
        const Rules& rules;
        Side blue_side;
        const std::vector<RobotState>& robots;
        Vec2 ball;
        Seconds elapsed;
    };

    /// The call's `ball` is where it happened.
    std::optional<Call> watch(const Moment& scene);
    /// The foul that is called in place of a goal against `defending`, if there is one.
    std::optional<Call> foul_before_goal(Team defending) const;

private:
    /// How long each has gone on in front of one team's goal.
    struct Timers {
        Seconds crowded_defence{};
        Seconds crowded_attack{};
        Seconds keeper_blocked{};
        Seconds keeper_holds{};
    };

    /// Crowding that is to be called when the ball leaves the areas.
    struct Remembered {
        std::optional<Call> defence;
        std::optional<Call> attack;
    };

    std::optional<Call> watch_goal_of(Team defending, const Moment& scene);
    std::optional<Call> watch_dead_ball(const Moment& scene);
    std::optional<Call> watch_pushing(const Moment& scene);

    PerTeam<Timers> timers_;
    PerTeam<Remembered> remembered_;
    PerRobot<double> pushed_;  ///< m that each has shoved an opponent
    DeadBallWatch dead_ball_;
    bool ball_in_goal_area_ = false;
};

}  // namespace mirobridge
