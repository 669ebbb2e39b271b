#pragma once

#include <optional>
#include <string>

#include "core/strategy/game_state.hpp"

namespace mirobridge {

/// One league's rules. The defaults are those of the preset `fira`, which says where each comes from.
struct Rules {
    struct Overtime {
        int halves = 1;  ///< 0 for none
        Seconds half{180};
        bool sudden_death = true;
    };

    struct ShootOut {
        int kicks = 3;        ///< each, before it goes one by one; 0 lets a draw stand
        int most_kicks = 20;  ///< each, after which it is a draw
        Seconds time{5};      ///< to score in
    };

    struct Crowding {
        CrowdLimit most{1, 4};
        Seconds after{0.5};
        bool only_with_ball = false;  ///< it counts only while the ball is in the crowded area
        RestartKind gives = RestartKind::penalty;
        /// One moment of it is enough, and is called when the ball leaves the areas. The attackers' cancels a goal.
        bool remembered = false;
    };

    /// The ball is dead when it has kept within `radius`, or under `speed`, for long enough.
    struct DeadBall {
        Seconds after{10};
        double radius = 0.06;               ///< m
        double speed = 0;                   ///< m/s
        bool penalty_in_goal_area = false;  ///< unless both teams are near it
    };

    struct GoalKick {
        /// The ball lies at the goal area's corner on the keeper's side. With a penalty area, it lies in the middle.
        bool at_corner = false;
        bool opponents_in_own_half = true;
    };

    /// What the whistle waits for, where things cannot be put in place at once.
    struct Restarting {
        double ball_within = 0.05;  ///< m of its place
        Seconds still_for{1.5};     ///< so that the hand has gone
        Seconds patience{15};       ///< with robots that do not get to their places
        Seconds least_pause{0};     ///< from the call, in the simulator too
    };

    std::string name = "fira";
    Seconds half{300};
    Seconds half_time{600};
    Seconds forfeit_after{300};  ///< the end of half time
    bool change_sides = true;
    int time_outs = 2;  ///< for each team
    Seconds time_out{120};
    Overtime overtime;
    ShootOut shoot_out;

    Crowding defenders;
    Crowding attackers{.gives = RestartKind::free_ball};
    DeadBall dead_ball;
    double near_ball = 0.2;                             ///< m within which a robot is playing the ball
    std::optional<Seconds> keeper_blocked{Seconds(1)};  ///< none if it is no foul
    std::optional<Seconds> keeper_holds{Seconds(10)};
    std::optional<double> pushing = 0.2;  ///< m that an opponent is shoved
    GoalKick goal_kick;
    Restarting restarting;
};

}  // namespace mirobridge
