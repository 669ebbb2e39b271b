#pragma once

#include "core/strategy/planning/search.hpp"

namespace mirobridge {

/// Shares the time for planning out among a team's robots, and lets the plans decide which robot plays the ball.
///
/// It takes turns. One turn is the striker's. The next is for the *deputy*, the field player that is next best placed,
/// and for the keeper if the ball is near. The deputy becomes the striker when its plan is the better one.
class TeamPlanner {
public:
    /// After a cycle's `orders` have left. `keeping` is the keeper's usual option.
    void plan(const planning::Context& context, const Orders& orders, const planning::Option& keeping);
    /// Whether a robot that can play has a plan for the ball.
    bool has_striker(const planning::Context& context) const;
    void forget();

    std::optional<int> striker() const { return striker_; }
    /// It has no plan for a keeper that has nothing to do but its usual.
    const planning::Search& search_of(int number) const { return searches_[static_cast<std::size_t>(number)]; }

private:
    const Player* best_placed(const planning::Context& context) const;
    /// Returns the score of its best plan.
    double improve(const planning::Context& context, const Player& player, const Orders& orders, double steps,
                   const std::optional<planning::Option>& usual = {});

    std::array<planning::Search, max_robots_per_team> searches_;
    Random random_{1};
    std::optional<int> striker_;
    std::optional<int> deputy_;
    double turns_due_ = 0;
    bool strikers_turn_ = false;
};

}  // namespace mirobridge
