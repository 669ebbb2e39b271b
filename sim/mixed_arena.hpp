#pragma once

#include "sim/simulator.hpp"

namespace mirobridge::sim {

/// Some real robots among simulated teammates, opponents and ball. The camera supplies the tick, and the real robots
/// are kinematic bodies in the simulator.
class MixedArena final : public Arena {
public:
    /// `real` has to outlive this arena.
    MixedArena(const Setup& setup, std::uint64_t seed, Arena& real, std::vector<RobotId> real_robots);

    void enter(const World& world) override;
    Report observe() override;
    void drive(std::span<const Command> commands) override;
    void leave() override { real_->leave(); }

    bool is_real(RobotId id) const override;
    bool ball_is_real() const override { return false; }
    bool is_dry_run() const override { return real_->is_dry_run(); }
    std::optional<std::string> arm() override { return real_->arm(); }
    void disarm() override { real_->disarm(); }
    bool place(const World& world) override;

private:
    Field field_;
    Arena* real_;
    std::vector<RobotId> real_robots_;
    Simulator simulator_;
    std::optional<World> to_place_;  ///< waits for a picture, to keep out of the real robots' way
    std::optional<Seconds> last_picture_;
    PerRobot<Seconds> last_seen_;
    Observation observation_;
    std::vector<Command> real_commands_;
};

}  // namespace mirobridge::sim
