#pragma once

#include "core/random.hpp"
#include "core/strategy/planning/rollout.hpp"

namespace mirobridge::planning {

struct Plan {
    Option option;
    Outcome outcome;
};

/// A local search for one robot's best option, which goes on from cycle to cycle. It also keeps a runner-up, so that a
/// different idea has time to be refined.
class Search {
public:
    /// An option that was predicted: where it left the ball, and its score.
    struct Weighed {
        Vec2 ball;
        double score = 0;
    };

    /// Predicts the kept options again, and then new ones until they have taken `steps` in all. Counting work and not
    /// time keeps the result the same on any computer. `usual` is chosen unless another is clearly better.
    void improve(const Context& context, const Player& player, WheelSpeeds under_way, double steps, Random& random,
                 const std::optional<Option>& usual = {});
    void forget();

    const std::optional<Plan>& best() const { return best_; }
    /// Those of the last `improve`.
    const std::vector<Weighed>& weighed() const { return weighed_; }

private:
    std::optional<Plan> best_;
    std::optional<Plan> runner_up_;
    std::vector<Weighed> weighed_;
};

}  // namespace mirobridge::planning
