#include "core/tracking/tracker.hpp"

namespace mirobridge {
namespace {

constexpr Seconds robot_kept_for{1};
/// m. A calibration may be this far out, and what stands outside a wall is further.
constexpr double beyond_walls = 0.03;

/// Noise is measured on robots at rest. Moving ones blur, so the filters never assume less than this.
Sensing with_noise_floor(Sensing sensing) {
    sensing.position_noise = std::max(sensing.position_noise, 0.0006);
    sensing.heading_noise = std::max(sensing.heading_noise, 0.01);
    return sensing;
}

}  // namespace

Tracker::Tracker(const Field& field, const BallModel& ball, const Sensing& sensing)
    : field_(field), sensing_(with_noise_floor(sensing)), ball_(field, ball, 1.5 * sensing_.position_noise) {}

const World& Tracker::update(const Observation& observation, const Expectation& expectation) {
    const Seconds elapsed = std::max(observation.time - world_.time, Seconds(0));
    for (const RobotState& robot : world_.robots) {
        robots_[robot.id]->predict(elapsed, expectation ? expectation(robot) : std::nullopt);
    }
    const auto is_inside = [this](Vec2 point) { return is_within_walls(field_, point, beyond_walls); };
    for (const SeenRobot& seen : observation.robots) {
        if (!is_inside(seen.pose.position) || !std::isfinite(seen.pose.heading.radians())) continue;
        if (std::optional<RobotFilter>& filter = robots_[seen.id]) {
            filter->correct(seen.pose);
        } else {
            filter.emplace(seen.pose, sensing_);
        }
    }

    world_.time = observation.time;
    world_.robots.clear();
    for (const Team team : both_teams) {
        for (RobotId id{team, 0}; id.number < max_robots_per_team; ++id.number) {
            std::optional<RobotFilter>& filter = robots_[id];
            if (filter && filter->unseen_for() > robot_kept_for) filter.reset();
            if (filter) world_.robots.push_back({filter->motion(), id, filter->unseen_for()});
        }
    }
    unidentified_seen_.clear();
    std::ranges::copy_if(observation.unidentified, std::back_inserter(unidentified_seen_), is_inside);
    unidentified_.update(elapsed, unidentified_seen_, world_.unidentified);
    std::optional<Vec2> ball = observation.ball && is_inside(*observation.ball) ? observation.ball : std::nullopt;
    if (ball && world_.ball) *ball -= world_.ball->velocity * sensing_.shutter_lag(*ball).count();
    world_.ball = ball_.update(elapsed, ball, observation.ball_height, world_);
    world_.readings = observation.readings;
    return world_;
}

void Tracker::restart() {
    robots_ = {};
    unidentified_.forget();
    ball_.restart();
    world_ = {.time = world_.time};
}

}  // namespace mirobridge
