#include "core/strategy/planning/search.hpp"

#include <utility>

#include "core/strategy/planning/proposals.hpp"

namespace mirobridge::planning {

void Search::improve(const Context& context, const Player& player, WheelSpeeds under_way, double steps, Random& random,
                     const std::optional<Option>& usual) {
    const Rollout rollout(context, player, under_way);
    Proposals proposals(context, player, rollout, random);
    weighed_.clear();
    const auto weigh = [&](const Option& option) {
        constexpr int steps_to_begin = 2;
        const Plan plan{option, rollout.run(option)};
        steps -= plan.outcome.steps + steps_to_begin;
        weighed_.push_back({plan.outcome.ball, plan.outcome.score()});
        return plan;
    };
    Plan best = weigh(best_ ? best_->option : proposals.fresh());
    Plan runner_up = weigh(runner_up_ ? runner_up_->option : proposals.fresh());
    const auto beats = [](const Plan& one, const Plan& other, double margin) {
        return one.outcome.score() > other.outcome.score() + margin;
    };
    const double loyalty = context.settings.loyalty;
    while (true) {
        if (beats(runner_up, best, loyalty)) std::swap(best, runner_up);
        if (steps <= 0) break;
        // The shares of options that are a small change of one that is kept.
        constexpr double of_best = 0.4;
        constexpr double of_runner_up = 0.15;
        const double draw = random.uniform();
        if (draw < of_best) {
            if (const Plan plan = weigh(proposals.near(best.option)); beats(plan, best, loyalty / 10)) best = plan;
        } else {
            const Plan plan =
                weigh(draw < of_best + of_runner_up ? proposals.near(runner_up.option) : proposals.fresh());
            if (beats(plan, runner_up, 0)) runner_up = plan;
        }
    }
    if (usual) {
        // It knows what no rollout does: where an opponent is likely to shoot.
        constexpr double benefit_of_doubt = 0.01;
        if (const Plan plan = weigh(*usual); !beats(best, plan, benefit_of_doubt))
            runner_up = std::exchange(best, plan);
    }
    best_ = best;
    runner_up_ = runner_up;
}

void Search::forget() {
    best_.reset();
    runner_up_.reset();
    weighed_.clear();
}

}  // namespace mirobridge::planning
