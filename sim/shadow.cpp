#include "sim/shadow.hpp"

#include "core/statistics.hpp"

namespace mirobridge::sim {
namespace {

constexpr std::size_t misses_kept = 30;
constexpr double least_move = 0.05;  ///< m: to predict that a parked robot stays parked proves nothing

/// Which frames the real robots missed or got late is not known, and guesses would only add to the error.
Setup without_loss(Setup setup) {
    setup.sensing = setup.sensing.with_steady_link();
    return setup;
}

}  // namespace

Shadow::Shadow(const Setup& setup, PerTeam<bool> driven)
    : driven_(driven), simulator_(without_loss(setup), setup.sensing.delay, 0) {}

void Shadow::update(const World& world, std::span<const Command> commands) {
    if (world.time - last_time_ > horizon) start_.reset();
    if (start_) {
        for (const RobotState& robot : world.robots) {
            if (!driven_[robot.id.team]) simulator_.follow(robot.id, robot.pose);
        }
        simulator_.advance(world.time - last_time_);
        if (world.time - start_->time > horizon - Seconds(1e-3)) score(world);
    }
    if (!start_) {
        start_ = world;
        simulator_.place(world, [&](RobotId id) { return !driven_[id.team]; });
    }
    last_time_ = world.time;
    simulator_.send(commands);
}

void Shadow::score(const World& world) {
    for (const RobotState& predicted : prediction().robots) {
        const RobotState* before = start_->find(predicted.id);
        const RobotState* real = world.find(predicted.id);
        if (!driven_[predicted.id.team] || before == nullptr || real == nullptr || real->unseen_for > Seconds(0))
            continue;
        const Vec2 origin = before->pose.position;
        if (std::max(distance(real->pose.position, origin), distance(predicted.pose.position, origin)) < least_move)
            continue;
        misses_.push_back(distance(predicted.pose.position, real->pose.position));
        if (misses_.size() > misses_kept) misses_.pop_front();
    }
    start_.reset();
}

void Shadow::restart() {
    start_.reset();
    simulator_.forget_commands();
}

std::optional<double> Shadow::error() const {
    if (misses_.empty()) return std::nullopt;
    return median({misses_.begin(), misses_.end()});
}

}  // namespace mirobridge::sim
