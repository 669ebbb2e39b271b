#pragma once

#include <array>
#include <optional>

#include "core/strategy/strategy.hpp"

namespace mirobridge {

/// A keeper, an attacker and defenders. The lowest number keeps goal, and whoever can best reach the ball attacks.
class DefaultTeam final : public Strategy {
public:
    Orders decide(const Situation& situation) override;
    void world_jumped() override;

private:
    /// Notices a robot that pushes in vain, and backs it off.
    struct Jam {
        Vec2 place;
        Seconds since{};
        Seconds backing_until{};
        double direction = 0;
    };

    void choose_attacker(const Situation& situation, std::optional<int> keeper);
    WheelSpeeds unjammed(const Player& player, WheelSpeeds wanted, Seconds now);

    std::optional<int> attacker_;
    std::array<Jam, max_robots_per_team> jams_{};
};

}  // namespace mirobridge
