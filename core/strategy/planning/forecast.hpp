#pragma once

#include <span>

#include "core/strategy/planning/dynamics.hpp"

namespace mirobridge::planning {

/// A robot other than the one that is planned for.
struct Bystander {
    enum class Role {
        opponent,
        their_keeper,
        our_keeper,
        receiver,  ///< a team-mate that can take a pass
        mate,      ///< one that cannot
    };

    RigidBody body;
    Role role = Role::opponent;
    int number = 0;
    double strength = 1;  ///< as in `Player`
};

/// The moment from which a robot's options are predicted.
struct Outset {
    static constexpr std::size_t most_others = 9;

    Seconds time{};
    BallState ball;
    RigidBody robot;
    Twist under_way;    ///< its orders that have left already
    double period = 0;  ///< s for which those hold
    std::array<Bystander, most_others> others;
    std::size_t other_count = 0;
};

/// How the ball and the robots move while one robot follows an option. The others are not known to do anything, so
/// they coast. Only the keepers follow the ball.
class Forecast {
public:
    /// Of some kind of robot, the one that is nearest to the ball.
    struct Nearest {
        Bystander* robot = nullptr;
        double gap = 1e3;  ///< m until it would touch the ball
    };

    struct Step {
        double duration = 0;  ///< s
        Segment ball;         ///< its way, if there were no walls
        Touch touch = Touch::none;
        double bumped = 0;  ///< m/s with which the robot met robots and walls
    };

    /// All but `meeting_place`, which is as for `Steering`, have to outlive it.
    Forecast(const Field& field, const Steering& steering, const Dynamics& dynamics, const Outset& outset,
             const Option& option, Vec2 meeting_place);
    Forecast(const Forecast&) = delete;
    Forecast& operator=(const Forecast&) = delete;

    /// As far as it can go with nothing passing through anything.
    Step advance();
    /// From now on the robot only rolls to a stop.
    void stop_driving() { driving_ = false; }

    /// s since the outset.
    double time() const { return time_; }
    bool is_driving() const { return driving_; }
    const RigidBody& robot() const { return robot_; }
    const BallState& ball() const { return ball_; }
    /// m from the robot to the ball.
    double gap() const { return gap_; }
    const Nearest& rival() const { return rival_; }
    const Nearest& keeper() const { return keeper_; }
    const Nearest& mate() const { return mate_; }
    /// Null if there is none, or if it is the robot itself.
    const Bystander* our_keeper() const { return our_keeper_; }

private:
    std::span<Bystander> others() { return std::span(others_).first(outset_->other_count); }
    double next_duration() const;
    void move_others(double duration);
    Twist mean_twist(double duration) const;
    double move_robot(double duration);
    void move_ball(Step& step);
    void find_nearest();

    const Field* field_;
    const Steering* steering_;
    const Dynamics* dynamics_;
    const Outset* outset_;
    const Option* option_;
    Vec2 meeting_place_;

    double time_ = 0;
    bool driving_ = true;
    RigidBody robot_;
    BallState ball_;
    std::array<Bystander, Outset::most_others> others_;
    double gap_ = 0;
    Nearest rival_;
    Nearest keeper_;
    Nearest mate_;
    const Bystander* our_keeper_ = nullptr;
};

}  // namespace mirobridge::planning
