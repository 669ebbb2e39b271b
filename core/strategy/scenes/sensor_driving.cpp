#include "core/strategy/scenes/sensor_driving.hpp"

#include "core/error.hpp"
#include "core/strategy/actions.hpp"

namespace mirobridge {
namespace {

/// Each robot that has `Reflex`'s sensor drives by a `Reflex` of its own.
template <typename Reflex>
class BySensor final : public Strategy {
public:
    Orders decide(const Situation& situation) override {
        if (!situation.scene || std::ranges::none_of(situation.scene->robots, Reflex::is_fitted))
            throw Error(Reflex::need);
        Orders orders{};
        for (const Player& player : situation.players)
            orders[player.number] = reflexes_[player.number].wheels(player, situation.time);
        return orders;
    }
    void world_jumped() override { reflexes_ = {}; }
    bool lines_up() const override { return false; }

private:
    std::array<Reflex, max_robots_per_team> reflexes_;
};

class FollowLine {
public:
    static constexpr const char* need = "follow-line needs a scene with an mBot; give one with --scene, such as track";
    static bool is_fitted(const SceneRobot& robot) { return robot.line_follower.has_value(); }

    WheelSpeeds wheels(const Player& player, Seconds now) {
        constexpr double cruise = 0.2;     // m/s
        constexpr double too_near = 0.12;  // m
        constexpr Seconds turning_back{1.5};
        const auto& [range, line, leg] = player.readings;
        const bool waits = !line || (range && *range < too_near);
        if (waits || line->left || line->right || !last_seen_) last_seen_ = now;
        if (waits) return stop();
        if (line->left && line->right) return move(player, cruise, 0.3 * side_);
        if (line->left || line->right) {
            side_ = line->left ? 1 : -1;
            return move(player, 0.8 * cruise, 0.9 * side_);
        }
        const Seconds lost_for = now - *last_seen_;
        if (lost_for < turning_back) return move(player, 0.3 * cruise, 1.6 * side_);
        const double spiral_radius = 0.04 + 0.015 * (lost_for - turning_back).count();
        return move(player, 0.6 * cruise, 0.6 * cruise / spiral_radius * side_);
    }

private:
    double side_ = 1;  ///< where the line last was: 1 for left
    std::optional<Seconds> last_seen_;
};

class AvoidObstacles {
public:
    static constexpr const char* need =
        "avoid-obstacles needs a scene with an mBot; give one with --scene, such as room";
    static bool is_fitted(const SceneRobot& robot) { return robot.range_finder.has_value(); }

    WheelSpeeds wheels(const Player& player, Seconds now) {
        constexpr double cruise = 0.25;   // m/s
        constexpr double too_near = 0.3;  // m; nearer, the cone is narrower than the robot
        constexpr double clear = 0.5;     // m
        constexpr Seconds turns_on{0.3};
        if (!player.readings.range) return stop();
        if (*player.readings.range < (now < turning_until_ ? clear : too_near)) turning_until_ = now + turns_on;
        if (now < turning_until_) return move(player, 0, 1.8);
        // It weaves, so that the cone sweeps what its corners would meet.
        constexpr Seconds weave{1.2};
        return move(player, cruise, 1.5 * std::cos(2 * pi * ((now - turning_until_) / weave)));
    }

private:
    Seconds turning_until_{};
};

}  // namespace

std::unique_ptr<Strategy> make_line_follower() {
    return std::make_unique<BySensor<FollowLine>>();
}

std::unique_ptr<Strategy> make_obstacle_avoider() {
    return std::make_unique<BySensor<AvoidObstacles>>();
}

}  // namespace mirobridge
