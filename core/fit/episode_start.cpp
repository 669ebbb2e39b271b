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

/// The speed at which the ball's spin would roll it, at frame `index`. No camera sees spin, but the floor's friction
/// draws it toward the speed that was seen, and a touch hardly changes it. None if it has caught up.
std::optional<Vec2> spin_while_sliding(std::size_t index, const PlayLog& log, const BallModel& model) {
    const auto& frames = log.frames();
    std::optional<Vec2> spin;
    bool slides = false;
    for (std::size_t i = log.first_within(index, Seconds(0.6)); i <= index; ++i) {
        const double step = (frames[i + 1].time - frames[i].time).count();
        if (!frames[i].ball || !frames[i + 1].ball ||
            distance(*frames[i].ball, *frames[i + 1].ball) > fastest_motion * step) {
            spin.reset();
            continue;
        }
        const Vec2 velocity = (*frames[i + 1].ball - *frames[i].ball) / step;
        const Vec2 slip = velocity - spin.value_or(velocity);
        const double most = 2.5 * model.friction * gravity * step;
        slides = length(slip) > most;
        if (i < index) spin = slides ? *spin + unit(slip) * most : velocity;
    }
    return slides ? spin : std::nullopt;
}

BallState ball_at_start(const Episode& episode, const PlayLog& log, const Setup& setup) {
    constexpr double resting = 0.012;  // m/s
    const std::size_t since = *episode.free_since;
    const Seconds began = log.frames()[since].time;
    const std::optional<Vec2> spin = spin_while_sliding(since, log, setup.ball);
    // Each round corrects the place and the speed with which it began, by what the model leaves unexplained.
    BallState start{*log.frames()[since].ball};
    for (int round = 0; round < 4; ++round) {
        LineFit<Vec2> error;
        for (std::size_t i = since; i <= episode.first; ++i) {
            const Vec2 seen = *log.frames()[i].ball;
            const Seconds time = log.frames()[i].time + setup.sensing.shutter_lag(seen) - began;
            const BallState then = rolled(start, setup.ball, time);
            error.add(time, seen - then.position - then.velocity * std::min(0.0, time.count()));
        }
        start.position += error.at_zero();
        start.velocity += error.slope();
        if (round == 0 && length(start.velocity) < resting) return {start.position};
        if (spin) start.slip = start.velocity - *spin;
    }
    return rolled(start, setup.ball, log.frames()[episode.first].time - began);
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

double ball_speed_error(const Episode& episode, const PlayLog& log, const Setup& setup) {
    const PlayFrame& since = log.frames()[*episode.free_since];
    const PlayFrame& first = log.frames()[episode.first];
    const auto pictures = static_cast<double>(episode.first - *episode.free_since + 1);
    const double span = (first.time - since.time).count();
    const std::optional<Vec2> spin = spin_while_sliding(*episode.free_since, log, setup.ball);
    const double slip = spin ? distance((*first.ball - *since.ball) / span, *spin) : 0;
    return 2 * setup.sensing.position_noise * std::sqrt(12 / pictures) / span + 0.08 * slip;
}

World start_of(const Episode& episode, const PlayLog& log, const Setup& setup) {
    World world{.time = log.frames()[episode.first].time};
    if (episode.free_since) world.ball = ball_at_start(episode, log, setup);
    for (const RobotId id : episode.robots) world.robots.push_back({robot_at_start(id, episode.first, log, setup), id});
    return world;
}

}  // namespace mirobridge
