#pragma once

#include <functional>
#include <memory>
#include <span>

#include "core/loop/loop.hpp"
#include "core/random.hpp"
#include "sim/sim_arena.hpp"

namespace mirobridge::gym {

struct EpisodeSettings {
    Setup setup;
    Team team = Team::blue;  ///< the learner's
    std::function<std::unique_ptr<Strategy>()> make_opponent;
    int cycles_a_step = 1;
    Seconds longest_episode{30};
    bool scatter = false;  ///< start from anywhere, and not from a kick-off

    /// Left and right for each robot, as shares of its top speed.
    std::size_t action_size() const { return 2 * robots(); }
    /// The ball's x, y, vx, vy; each own robot's x, y, cos, sin, vx, vy, spin; each opponent's x, y, vx, vy.
    std::size_t observation_size() const { return 4 + 11 * robots(); }
    std::size_t robots() const { return static_cast<std::size_t>(setup.field.robots_per_team); }
};

/// One field that a learner steps. It sees and drives through the whole loop, just as a strategy does.
class Environment {
public:
    struct Outcome {
        float reward = 0;      ///< 1 for a goal scored, -1 for one conceded
        float terminated = 0;  ///< 1 at a goal
        float truncated = 0;   ///< 1 when the time is up, or the ball is dead
    };

    /// `task` has to outlive it.
    Environment(const EpisodeSettings& task, std::uint64_t seed);

    /// Starts the next episode that the seed decides.
    void reset();
    /// After the end of an episode, it only starts the next.
    Outcome step(std::span<const float> action);

    const Situation& situation() const { return situation_; }
    void observe(std::span<float> observation) const;

private:
    struct Puppet final : Strategy {
        Orders orders{};
        Orders decide(const Situation& /*situation*/) override { return orders; }
    };

    World scattered();

    const EpisodeSettings* task_;
    Random random_;
    Puppet puppet_;
    std::unique_ptr<Strategy> opponent_;
    std::optional<sim::SimArena> arena_;
    std::optional<Loop> loop_;
    Situation situation_;
    bool over_ = false;
};

}  // namespace mirobridge::gym
