#pragma once

#include <map>

#include "core/strategy/drills/strike_choice.hpp"
#include "core/strategy/drills/wall_drill.hpp"

namespace mirobridge {

/// The manoeuvres of `calibrate ball --arm`. One robot fetches the ball, and strikes it with its face and its corners
/// at several speeds, toward the walls and across the floor. Then the robots push each other, and the walls.
class BallDrill final : public Strategy {
public:
    static constexpr Seconds striking_time{58};
    static constexpr Seconds pushing_time{42};
    static constexpr Seconds wall_time{11};
    static constexpr Seconds longest = striking_time + pushing_time + wall_time;

    /// Only the robots of `numbers` move. `seed` varies the strikes.
    explicit BallDrill(std::vector<int> numbers, std::uint64_t seed = 1);

    Orders decide(const Situation& situation) override;
    bool lines_up() const override { return false; }

    bool is_finished() const { return step_ == Step::finished; }
    int strikes() const { return strikes_; }
    int pushes() const { return pushes_; }

private:
    enum class Step { watch, fetch, take_aim, strike, form_pair, push, walls, finished };

    void begin(Step step, Seconds now);
    std::vector<const Player*> movers(const Situation& situation) const;
    void watch(const Situation& situation);
    /// Finds roughly how the floor slows the ball, in order to keep the next strikes in the open.
    void time_roll(const Situation& situation);
    void plan_strike(const Situation& situation);
    WheelSpeeds fetch(const Situation& situation, const Player& player);
    WheelSpeeds take_aim(const Situation& situation, const Player& player);
    WheelSpeeds strike(const Situation& situation, const Player& player);
    void plan_push(const Situation& situation);
    void form_pair(const Situation& situation, const Player& player, Orders& orders);
    WheelSpeeds push(const Situation& situation, const Player& player);

    std::vector<int> numbers_;
    Random random_;
    Step step_ = Step::watch;
    std::optional<Seconds> began_;
    Seconds step_began_{};
    std::optional<Seconds> ready_since_;  ///< the robot has stood at its start, facing the right way
    int striker_ = 0;
    int pushed_ = 0;
    DrillStrike shot_;  ///< or the push
    Pose pushed_place_;
    bool backward_ = false;           ///< the push is with the back
    std::map<int, WallDrill> walls_;  ///< by number
    std::optional<std::pair<Seconds, Vec2>> roll_start_;
    std::vector<double> decelerations_;
    int strikes_ = 0;
    int rebounds_ = 0;
    int pushes_ = 0;
};

}  // namespace mirobridge
