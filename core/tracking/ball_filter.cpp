#include "core/tracking/ball_filter.hpp"

#include <utility>

namespace mirobridge {
namespace {

constexpr double wander_on_floor = 0.15;  ///< m/s in a second
constexpr double wander_in_flight = 0.003;
constexpr Seconds longest_missing{1};
constexpr int sightings_for_a_speed = 3;
constexpr double least_strike = 0.1;  ///< m/s; the camera's noise changes the estimate by less

}  // namespace

BallFilter::BallFilter(Field field, BallModel model, double noise)
    : field_(std::move(field)), model_(model), noise_(noise) {}

std::optional<BallState> BallFilter::update(Seconds elapsed, std::optional<Vec2> seen, double seen_height,
                                            const World& world) {
    unseen_for_ += elapsed;
    seen = believed(seen, elapsed, world);
    if (point_) {
        BallState ball = predict_ball(estimate(), model_, field_, elapsed);
        const bool bounced = height_ && ball.climb > height_->rate();
        if (height_)
            height_->predict(elapsed.count(), ball.height, ball.climb, bounced ? wander_on_floor : wander_in_flight);
        slip_ = height_ ? Vec2{} : ball.slip;
        twist_ = ball.twist;
        const Vec2 expected_velocity = ball.velocity;
        // In the air its spin is not known. The first bounces trade it for speed, and after those it has none to trade.
        const bool may_swerve = !height_ || (bounced && ++bounces_ <= 2);
        const bool hidden = !seen && yield_to_robots(ball, world);
        if (ball.velocity != expected_velocity) slip_ = {};
        point_->predict(elapsed.count(), ball.position, ball.velocity, may_swerve ? wander_on_floor : wander_in_flight);
        missing_for_ = seen || hidden ? Seconds(0) : missing_for_ + elapsed;
        if (missing_for_ > longest_missing) forget();
    }
    if (seen) {
        if (point_ && point_->can_reach(*seen, unseen_for_.count())) {
            correct(*seen);
        } else {
            forget();
            point_.emplace(*seen, noise_);
            sightings_ = 0;
        }
        sightings_ = std::min(sightings_ + 1, sightings_for_a_speed);
        follow_height(seen_height);
        unseen_for_ = missing_for_ = {};
    }
    if (!point_) return std::nullopt;
    return estimate();
}

bool BallFilter::yield_to_robots(BallState& ball, const World& world) const {
    bool hidden = false;
    for (const RobotState& robot : world.robots) hidden |= yield_to(ball, robot);
    for (const UnidentifiedRobot& robot : world.unidentified)
        hidden |= yield_to(ball, {{robot.position, Angle::of(robot.velocity)}, robot.velocity});
    return hidden;
}

void BallFilter::correct(Vec2 seen) {
    const Vec2 before = point_->velocity();
    point_->correct(seen, unseen_for_.count());
    // A strike changes the ball's speed and hardly its spin, so it slides by as much as it has gained.
    const Vec2 gain = point_->velocity() - before;
    const bool is_struck = length(gain) > least_strike || slip_ != Vec2{};
    if (is_struck && sightings_ == sightings_for_a_speed && !height_) slip_ += gain;
}

std::optional<Vec2> BallFilter::believed(std::optional<Vec2> seen, Seconds elapsed, const World& world) {
    if (std::exchange(restarted_, false)) return seen;
    const bool tracked = seen && point_;
    const Vec2 expected = tracked ? point_->position() + point_->velocity() * elapsed.count() : Vec2{};
    if (tracked && continues_track(*seen, expected, elapsed, world)) {
        gate_.reset();
        return seen;
    }
    // The further it is from the track, or the more it would decide, the longer it has to last.
    constexpr double far = 0.4;  // m
    const bool is_far = tracked ? distance(*seen, expected) > far : seen && std::abs(seen->x) > field_.half_length();
    if (!gate_.confirms(seen, elapsed, Seconds(is_far ? 0.3 : 0.08))) return std::nullopt;
    gate_.reset();
    forget();
    return seen;
}

bool BallFilter::continues_track(Vec2 seen, Vec2 expected, Seconds elapsed, const World& world) {
    // A rebound turns its speed round.
    const double rolling_reach = 0.03 + 2 * length(point_->velocity()) * std::min(unseen_for_, Seconds(0.15)).count();
    const bool doubted = std::exchange(doubted_goal_, false);
    if (distance(seen, expected) < rolling_reach) return true;

    const double striking_distance = 0.25 + 2 * elapsed.count();
    const auto is_near = [&](Vec2 robot) { return distance(robot, expected) < striking_distance; };
    const bool may_be_struck =
        sightings_ < sightings_for_a_speed ||
        std::ranges::any_of(world.robots, [&](const RobotState& robot) { return is_near(robot.pose.position); }) ||
        std::ranges::any_of(world.unidentified, is_near, &UnidentifiedRobot::position);
    const Seconds flight = std::min(unseen_for_, std::max(elapsed, Seconds(0.04)));
    // The camera may have missed the robot that struck it.
    if (distance(seen, expected) > rolling_reach + (may_be_struck ? 6 : 2) * flight.count()) return false;
    // One surprising sighting never makes a goal.
    doubted_goal_ = !doubted && std::abs(seen.x) > field_.half_length() + field_.ball_radius;
    return !doubted_goal_;
}

BallState BallFilter::estimate() const {
    BallState ball{point_->position(), point_->velocity(), unseen_for_};
    ball.slip = slip_;
    ball.twist = twist_;
    if (!height_) return ball;
    ball.height = std::max(0.0, height_->value());
    ball.climb = height_->rate();
    return ball;
}

void BallFilter::follow_height(double seen) {
    constexpr double unknown_climb = 2;  // m/s
    constexpr double least_climb = 0.1;  // m/s
    if (height_) {
        height_->correct(seen - height_->value(), noise_, unseen_for_.count());
        if (seen == 0 && height_->value() < noise_ && std::abs(height_->rate()) < least_climb) height_.reset();
    } else if (seen > 0) {
        height_.emplace(seen, noise_, unknown_climb);
        bounces_ = 0;
    }
}

bool BallFilter::yield_to(BallState& ball, const Motion& robot) const {
    const double touching = field_.robot_size / 2 + field_.ball_radius;
    // Seen from a slant, a robot hides the floor for about half its height beyond it.
    if (distance(ball.position, robot.pose.position) > touching + field_.robot_height * 0.75) return false;
    Vec2 local = robot.pose.to_local(ball.position);
    if (std::abs(local.x) < touching && std::abs(local.y) < touching) {
        double& nearest_face = std::abs(local.x) > std::abs(local.y) ? local.x : local.y;
        nearest_face = std::copysign(touching, nearest_face);
        const Vec2 pushed = robot.pose.to_field(local);
        const bool in_goal_mouth = std::abs(pushed.y) < field_.goal.width / 2;
        ball.position = in_goal_mouth ? pushed : clamp_to_field(field_, pushed, field_.ball_radius);
        ball.velocity = robot.velocity;
    }
    return true;
}

}  // namespace mirobridge
