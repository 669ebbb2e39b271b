#pragma once

#include "core/strategy/strategy.hpp"

// Judging a pass by its reward, its risks and its cost. Every judgement is a number from 0 to 1.
namespace mirobridge {

/// A team file sets these under `passing`.
struct PassSettings {
    bool enabled = true;
    double grid = 0.15;          ///< m between candidate points
    double threshold = 0.05;     ///< the least score at which a pass is played
    double eagerness = 3;        ///< times a pass's score, when it is weighed against playing on alone
    double shortest = 0.25;      ///< m
    double longest = 1;          ///< m
    double arrival_speed = 1.7;  ///< m/s that the receiver would like
    double run_up = 0.17;        ///< m behind the point at which the receiver waits
    double loyalty = 0.05;       ///< the share by which another point has to be better, to take over
    double best_range = 0.18;    ///< m from the goal within which a shot is too quick for the keeper
    double tolerance = 0.02;     ///< rad by which a pass may miss its point, if that is quicker
    double lateness = 0.2;       ///< s after an opponent could be at the ball, up to which a pass is still tried
    double ground_value = 0.03;  ///< what having the ball at the far end is worth, where a goal is 1
    double next_pass = 0.15;     ///< the share of a team-mate's chance that counts for the receiver
    double swing_cost = 0.04;    ///< for each radian that the passer has to swing round the ball
    double loss_cost = 0.15;     ///< of losing the ball at our own end
};

/// Where and when the ball will be struck.
struct PassStart {
    Vec2 ball;
    Seconds in{};
    const Player* passer = nullptr;
    std::optional<int> keeper;
};

/// The chance that a pass fails for each reason.
struct PassRisks {
    double crowd = 0;         ///< robots of either team stand around the point
    double cone = 0;          ///< an opponent stands in the cone from the ball to the point
    double interception = 0;  ///< one can reach the ball at some step of its way
    double race = 0;          ///< one is at the point before the receiver
    double speed = 0;         ///< the ball comes too fast to be played
    double marked = 0;        ///< one stands by the receiver
    double wall = 0;          ///< a ball that is missed dies at a wall
    double distance = 0;      ///< aim errs more over a long way
    double sight = 0;         ///< the receiver or the ball has not been seen of late
    double battery = 0;       ///< the receiver is too weak to make use of it

    /// That any of them happens.
    double total() const;
};

struct Pass {
    Vec2 point;
    int receiver = 0;
    double speed = 0;  ///< m/s at which the ball has to leave
    double arrival_speed = 0;
    double reward = 0;
    PassRisks risks;
    double cost = 0;

    double score() const { return reward * (1 - risks.total()) - cost; }
};

/// What it is worth to have the ball at `point`, facing the goal.
double place_value(const Field& field, Vec2 point, const PassSettings& settings);

/// Where a receiver waits, with a run-up to strike the ball from `point` at the goal.
Vec2 receiving_place(const Field& field, Vec2 point, const PassSettings& settings);

/// None if it is out of range, or nobody but the keeper could be there for it.
std::optional<Pass> judge_pass(const Situation& situation, const PassStart& start, Vec2 point,
                               const PassSettings& settings);

}  // namespace mirobridge
