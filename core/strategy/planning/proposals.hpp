#pragma once

#include "core/random.hpp"
#include "core/strategy/planning/rollout.hpp"

namespace mirobridge::planning {

/// Draws options for one robot at random. None has to be good, since each is predicted before it is chosen.
class Proposals {
public:
    /// All have to outlive it.
    Proposals(const Context& context, const Player& player, const Rollout& rollout, Random& random);

    Option fresh();
    /// `option`, a little changed.
    Option near(Option option);

private:
    Play draw_play();
    const Player* draw_receiver();
    void aim(Option& option, Vec2 ball);
    Vec2 place_to_block();
    void add_opening(Option& option);

    const Context* context_;
    const Field* field_;
    const Player* player_;
    const Rollout* rollout_;
    Random* random_;
};

}  // namespace mirobridge::planning
