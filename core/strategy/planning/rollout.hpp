#pragma once

#include <bitset>

#include "core/strategy/analysis/ball_path.hpp"
#include "core/strategy/planning/forecast.hpp"
#include "core/strategy/planning/plan_settings.hpp"
#include "core/strategy/strategy.hpp"

namespace mirobridge::planning {

/// What the plans of a team's robots share. All that it refers to has to outlive what it is given to.
struct Context {
    const Situation& situation;
    const BallPath& path;
    const PlanSettings& settings;
    const PassSettings& passing;
    const ObstacleMap* obstacles = nullptr;
    std::optional<int> keeper;
    std::bitset<max_robots_per_team> field_players;  ///< by number, those that can play
    Seconds period{1.0 / 60};                        ///< of a cycle
    Seconds stalled_for{};                           ///< since the ball last got anywhere
};

/// What is expected of an option, in goals.
struct Outcome {
    struct Pass {
        int receiver = 0;
        Vec2 place;
    };

    double reward = 0;  ///< the ends that are good for us, each times its chance
    double risk = 0;    ///< the same of the bad ones
    double cost = 0;    ///< time, fouls and collisions
    std::optional<Pass> pass;
    Vec2 ball;      ///< where the prediction left it
    int steps = 0;  ///< the work that it took

    double score() const { return reward - risk - cost; }
};

/// The predicted ways, for drawing.
struct Trace {
    std::vector<Vec2> robot;
    std::vector<Vec2> ball;
};

/// Predicts one robot's options from one moment, and scores them.
class Rollout {
public:
    /// `under_way` is what the robot has been told for this cycle.
    Rollout(const Context& context, const Player& player, WheelSpeeds under_way);

    Outcome run(const Option& option, Trace* trace = nullptr) const;

    /// How soon the robot could touch the ball, whatever became of it.
    Seconds soonest() const { return soonest_; }
    bool is_keeper() const { return context_->keeper == number_; }

private:
    class Appraisal;

    void add_bystanders();

    const Context* context_;
    int number_;
    Limits limits_;
    double slowness_;  ///< how many times as long its moves take as a typical robot's
    Steering steering_;
    Dynamics dynamics_;
    Outset outset_;
    Seconds soonest_;
    bool own_area_is_full_ = false;
    bool far_area_is_full_ = false;
};

}  // namespace mirobridge::planning
