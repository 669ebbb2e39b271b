#pragma once

#include "core/strategy/strategy.hpp"

namespace mirobridge {

/// The yardstick, which stays this simple: robot 0 follows the ball along its goal, and all others drive at the ball.
class Chaser final : public Strategy {
public:
    Orders decide(const Situation& situation) override;
};

}  // namespace mirobridge
