#pragma once

#include "tools/app/runtime/cycle.hpp"

namespace mirobridge::runtime {

/// Stands between the loop and a strategy whose answers could not be had again, and notes them.
class Witness final : public Strategy {
public:
    /// Both have to outlive it.
    Witness(Strategy& strategy, Answers& answers) : strategy_(&strategy), answers_(&answers) {}

    Orders decide(const Situation& situation) override {
        return answers_->orders.emplace(strategy_->decide(situation));
    }
    Swing swing_of(int number) const override { return answers_->swings[number] = strategy_->swing_of(number); }
    void world_jumped() override { strategy_->world_jumped(); }
    bool lines_up() const override {
        answers_->lines_up.push_back(strategy_->lines_up());
        return answers_->lines_up.back();
    }
    Places places_for(const Situation& situation, const Restart& restart) override {
        return answers_->places.emplace(strategy_->places_for(situation, restart));
    }
    std::vector<Drawing> drawings() const override { return strategy_->drawings(); }

private:
    Strategy* strategy_;
    Answers* answers_;
};

}  // namespace mirobridge::runtime
