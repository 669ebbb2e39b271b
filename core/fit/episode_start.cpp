#include "core/fit/episode_start.hpp"

namespace mirobridge {
namespace {

/// The straight line through values at times, by least squares.
template <typename Value>
class LineFit {
public:
    void add(Seconds time, Value value) {
        const double t = time.count();
        count_ += 1;
        times_ += t;
        squares_ += t * t;
        values_ += value;
        moments_ += value * t;
    }
    Value slope() const {
        const double spread = count_ * squares_ - times_ * times_;
        return spread > 1e-12 ? (moments_ * count_ - values_ * times_) / spread : Value{};
    }
    Value at_zero() const { return (values_ - slope() * times_) / count_; }

private:
    double count_ = 0;
    double times_ = 0;
    double squares_ = 0;
    Value values_{};
    Value moments_{};
};

BallState ball_at_start(const Episode& episode, const PlayLog& log, const Setup& setup) {
    constexpr double resting = 0.012;  // m/s
    const auto fitted = [&](Vec2 acceleration) {
        LineFit<Vec2> line;
        for (std::size_t i = *episode.rolling_since; i <= episode.first; ++i) {
            const Vec2 seen = *log.frames()[i].ball;
            const Seconds time =
                log.frames()[i].time + setup.sensing.shutter_lag(seen) - log.frames()[episode.first].time;
            line.add(time, seen - acceleration * (time.count() * time.count() / 2));
        }
        return BallState{line.at_zero(), line.slope()};
    };
    const BallState even = fitted({});
    const double speed = length(even.velocity);
    if (speed < resting) return {even.position};
    const BallState slowing = fitted(even.velocity / speed * -(setup.ball.deceleration + setup.ball.drag * speed));
    // It may have come to rest meanwhile.
    return dot(slowing.velocity, even.velocity) > 0 ? slowing : BallState{*log.frames()[episode.first].ball};
}

Motion robot_at_start(RobotId id, std::size_t first, const PlayLog& log, const Setup& setup) {
    constexpr Seconds smoothed{0.12};
    const auto& frames = log.frames();
    const DriveModel& model = setup.bodies[id].model;
    const std::size_t since = log.first_within(first, robot_run_in);
    const std::size_t earliest = log.first_within(since, speed_loop_memory);
    const ThrottleHistory throttles = log.throttles(id, earliest, first, setup.sensing.delay);

    FreeWheels wheels;
    wheels.advance(model, throttles, frames[earliest].time, frames[since].time);
    const Pose& pose = *frames[since].pose_of(id);
    Motion motion{pose, pose.heading.direction() * ((wheels.speeds.left + wheels.speeds.right) / 2),
                  (wheels.speeds.right - wheels.speeds.left) / model.track};
    LineFit<Vec2> position_error;
    LineFit<double> heading_error;
    Angle last_error;
    double whole_error = 0;
    for (std::size_t i = since; i <= first; ++i) {
        if (i > since) motion = driven(model, motion, wheels.loop, throttles, frames[i - 1].time, frames[i].time);
        const Pose& seen = *frames[i].pose_of(id);
        const double lag = setup.sensing.shutter_lag(seen.position).count();
        const Angle error = seen.heading - motion.pose.heading - Angle::from_radians(motion.spin * lag);
        whole_error += (error - std::exchange(last_error, error)).radians();
        const Seconds time = frames[i].time - frames[first].time;
        if (-time > smoothed && first - i > 3) continue;
        position_error.add(time, seen.position - motion.pose.position - motion.velocity * lag);
        heading_error.add(time, whole_error);
    }
    return {{motion.pose.position + position_error.at_zero(),
             motion.pose.heading + Angle::from_radians(heading_error.at_zero())},
            motion.velocity + position_error.slope(),
            motion.spin + heading_error.slope()};
}

}  // namespace

World start_of(const Episode& episode, const PlayLog& log, const Setup& setup) {
    World world{.time = log.frames()[episode.first].time};
    if (episode.rolling_since) world.ball = ball_at_start(episode, log, setup);
    for (const RobotId id : episode.robots) world.robots.push_back({robot_at_start(id, episode.first, log, setup), id});
    return world;
}

}  // namespace mirobridge
