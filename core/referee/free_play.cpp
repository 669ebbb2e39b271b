#include "core/referee/free_play.hpp"

namespace mirobridge {
namespace {

constexpr Seconds dead_after{10};
constexpr Seconds hand_withdrawn{1.5};
constexpr double centre_reach = 0.25;    ///< m
constexpr double resting_radius = 0.06;  ///< m

}  // namespace

FreePlay::FreePlay(Field field, Side blue_side) : field_(std::move(field)), blue_side_(blue_side) {}

FreePlay::Call FreePlay::judge(const World& world) {
    // A guess at a hidden ball decides nothing.
    if (!world.ball || world.ball->unseen_for > Seconds(0)) return Call::none;
    const Vec2 ball = world.ball->position;
    const double beyond_line = std::abs(ball.x) - field_.half_length();

    const double touching = 0.6 * field_.robot_size + field_.ball_radius;
    for (const RobotState& robot : world.robots) {
        if (distance(robot.pose.position, ball) < touching) last_touch_ = robot.id;
    }
    for (const Stranger& robot : world.strangers) {
        if (distance(robot.position, ball) < touching) last_touch_.reset();
    }

    if (!resting_since_ || distance(ball, resting_place_) > resting_radius) {
        resting_place_ = ball;
        resting_since_ = world.time;
    }
    if (!in_play_) {
        // After a goal the ball has to lie still near the centre, or the robots would charge the hand that carries it.
        const bool put_back = length(ball) < centre_reach && world.time - *resting_since_ >= hand_withdrawn;
        in_play_ = kick_off_due_ ? put_back : beyond_line < 0;
        if (in_play_) kick_off_due_.reset();
    } else if (beyond_line > field_.ball_radius && std::abs(ball.y) < field_.goal.width / 2) {
        const Team conceding = (ball.x < 0) == (blue_side_ == Side::left) ? Team::blue : Team::yellow;
        ++score_[other(conceding)];
        kick_off_due_ = conceding;
        in_play_ = false;
        return Call::goal;
    }

    if (world.time - *resting_since_ < dead_after) return Call::none;
    resting_since_.reset();
    return Call::dead_ball;
}

void FreePlay::restart() {
    in_play_ = false;
    kick_off_due_.reset();
    last_touch_.reset();
    resting_since_.reset();
}

}  // namespace mirobridge
