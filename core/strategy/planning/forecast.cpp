#include "core/strategy/planning/forecast.hpp"

#include <utility>

#include "core/strategy/analysis/interception.hpp"

namespace mirobridge::planning {

Forecast::Forecast(const Field& field, const Steering& steering, const Dynamics& dynamics, const Outset& outset,
                   const Option& option, Vec2 meeting_place)
    : field_(&field),
      steering_(&steering),
      dynamics_(&dynamics),
      outset_(&outset),
      option_(&option),
      meeting_place_(meeting_place),
      robot_(outset.robot),
      ball_(outset.ball),
      others_(outset.others) {
    for (const Bystander& other : others()) {
        if (other.role == Bystander::Role::our_keeper) our_keeper_ = &other;
    }
    find_nearest();
}

Forecast::Step Forecast::advance() {
    Step step{next_duration()};
    move_others(step.duration);
    step.bumped = move_robot(step.duration);
    move_ball(step);
    time_ += step.duration;
    find_nearest();
    return step;
}

double Forecast::next_duration() const {
    constexpr double shortest = 0.014;        // s
    constexpr double longest = 0.12;          // s
    constexpr double longest_driven = 0.04;   // s
    constexpr double deepest_touch = 0.015;   // m
    constexpr double deepest_block = 0.035;   // m
    constexpr double widest_turn = 0.8;       // rad
    constexpr double bystanders_speed = 0.3;  // m/s
    if (time_ == 0) return outset_->period;
    const double nearest = std::max(0.0, std::min({rival_.gap, keeper_.gap, mate_.gap}));
    double duration = std::min(longest, (nearest + deepest_block) / (length(ball_.velocity) + bystanders_speed));
    if (!driving_) return duration;
    const double spin = std::abs(robot_.spin) + 1;
    const double closing = distance(ball_.velocity, robot_.velocity) + spin * field_->robot_size * 0.6;
    duration =
        std::min({duration, longest_driven, (std::max(0.0, gap_) + deepest_touch) / closing, widest_turn / spin});
    const double opening_left = (option_->opening_ends - outset_->time).count() - time_;
    if (opening_left > 0) duration = std::min(duration, opening_left + 1e-4);
    return std::max(duration, shortest);
}

void Forecast::move_others(double duration) {
    constexpr double fade = 2;              // 1/s, at which what is known of a robot's velocity stops holding
    constexpr double keepers_share = 0.85;  // of the ball's y
    constexpr double keepers_gain = 4;      // 1/s
    const Vec2 bounds{field_->half_length(), field_->half_width() - field_->robot_size / 2};
    for (Bystander& other : others()) {
        RigidBody& body = other.body;
        body.position += body.velocity * duration;
        body.position = {std::clamp(body.position.x, -bounds.x, bounds.x),
                         std::clamp(body.position.y, -bounds.y, bounds.y)};
        const Vec2 before = std::exchange(body.velocity, body.velocity * std::max(0.0, 1 - fade * duration));
        if (other.role != Bystander::Role::their_keeper && other.role != Bystander::Role::our_keeper) continue;
        const double post = field_->goal.width / 2 - field_->ball_radius;
        const double way = std::clamp(keepers_share * ball_.position.y, -post, post) - body.position.y;
        const double gain = dynamics_->limits().acceleration * duration;
        body.velocity.y = std::clamp(keepers_gain * way, before.y - gain, before.y + gain);
    }
}

/// The real robot is steered several times in a long step, and a late one of those stands for them all. Steered from
/// the start of each step, it would weave.
Twist Forecast::mean_twist(double duration) const {
    const double later = 0.8 * std::max(0.0, duration - outset_->period);
    const RigidBody robot{robot_.position + robot_.velocity * later, turned(robot_.axis, robot_.spin * later),
                          robot_.velocity, robot_.spin};
    const BallState ball{ball_.position + ball_.velocity * later, ball_.velocity};
    return steering_->twist_for(*option_, outset_->time + Seconds(time_), robot, ball, meeting_place_);
}

double Forecast::move_robot(double duration) {
    if (!driving_) {
        constexpr double braking = 5;  // 1/s
        robot_.position += robot_.velocity * duration;
        robot_.velocity = robot_.velocity * std::max(0.0, 1 - braking * duration);
        return 0;
    }
    dynamics_->drive(robot_, time_ == 0 ? outset_->under_way : mean_twist(duration), duration);
    double bumped = 0;
    for (Bystander& other : others()) bumped += dynamics_->collide(robot_, other.body, duration);
    return bumped + dynamics_->confine(robot_);
}

void Forecast::move_ball(Step& step) {
    step.ball.from = ball_.position;
    dynamics_->roll(ball_, step.duration);
    if (driving_) step.touch = dynamics_->collide(robot_, ball_);
    const double way = (std::abs(ball_.velocity.x) + std::abs(ball_.velocity.y)) * step.duration + field_->robot_size;
    bool pinched = false;
    for (const Nearest& other : {rival_, keeper_, mate_})
        pinched |= other.gap < way && dynamics_->collide(other.robot->body, ball_) != Touch::none;
    step.ball.to = ball_.position;
    pinched |= dynamics_->confine(ball_);
    if (pinched && step.touch != Touch::none) dynamics_->hold_off(robot_, ball_);
}

void Forecast::find_nearest() {
    // The gaps are squared distances at first.
    rival_.gap = keeper_.gap = mate_.gap = 1e6;
    for (Bystander& other : others()) {
        Nearest& nearest = other.role == Bystander::Role::opponent       ? rival_
                           : other.role == Bystander::Role::their_keeper ? keeper_
                                                                         : mate_;
        const Vec2 way = ball_.position - other.body.position;
        if (dot(way, way) < nearest.gap) nearest = {&other, dot(way, way)};
    }
    const double touching = touching_distance(*field_);
    for (Nearest* nearest : {&rival_, &keeper_, &mate_}) nearest->gap = std::sqrt(nearest->gap) - touching;
    gap_ = distance(ball_.position, robot_.position) - touching;
    if (driving_ && gap_ < touching) gap_ = dynamics_->gap(robot_, ball_.position);
}

}  // namespace mirobridge::planning
