#include "radio/calibration/test_drive.hpp"

#include <utility>

#include "core/control/motor_map.hpp"

namespace mirobridge::radio {
namespace {

constexpr Seconds blind_limit{0.1};
constexpr Seconds lost_limit{2};

}  // namespace

TestDrive::TestDrive(Rig& rig, Field field, int address, double throttle_step, const Twitch& twitch)
    : estimate{guess_model(twitch.breakaway), twitch.mount},
      rig_(&rig),
      field_(std::move(field)),
      address_(address),
      throttle_step_(throttle_step),
      top_(twitch.top),
      wiring_(twitch.wiring),
      tracker_(field_, {}, {}),
      last_seen_(time()) {
    look();
}

void TestDrive::cycle(Throttle throttle) {
    if (time() - last_seen_ > lost_limit) {
        throw RobotFailure(name(top_) +
                           " is out of the camera's sight. Check its top, and that the whole field is in view");
    }
    throttle = time() - last_seen_ > blind_limit ? Throttle{} : quantised(throttle, throttle_step_);
    log_.throttles.add(time(), throttle);
    rig_->answer(address_, wiring_.on_the_air(throttle));
    look();
}

void TestDrive::hold(Throttle throttle, Seconds duration) {
    for (const Seconds until = time() + duration; time() < until;) cycle(throttle);
}

void TestDrive::come_to_rest() {
    hold({}, estimate.sensing.delay + Seconds(0.1));
    const Seconds until = time() + Seconds(2);
    while (time() < until && (length(motion_.velocity) > 0.06 || std::abs(motion_.spin) > 1.5)) cycle({});
}

void TestDrive::pause_for(const std::function<void()>& work) {
    const Seconds before = time();
    rig_->pause_for(work);
    // On the wall clock, pictures went by that nobody looked at.
    last_seen_ += time() - before;
    if (time() > before) look();
}

DriveState TestDrive::after(const Motion& motion, Seconds from, Seconds to) const {
    const Seconds delay = estimate.sensing.delay;
    SpeedLoopState loop = recovered_loop(estimate.model, motion, log_.throttles, from - delay);
    const Motion reached = driven(estimate.model, motion, loop, log_.throttles, from - delay, to - delay);
    return {reached, loop};
}

DriveState TestDrive::ahead() const {
    return after(motion_, time() + estimate.sensing.shutter_lag(motion_.pose.position),
                 time() + estimate.sensing.delay);
}

double TestDrive::clearance(Vec2 place) const {
    const double radius = field_.robot_size / std::sqrt(2.0);
    const double from_corner =
        (field_.half_length() + field_.half_width() - field_.corner - std::abs(place.x) - std::abs(place.y)) /
        std::sqrt(2.0);
    double room = std::min(distance_to_edge(field_, place), from_corner);
    for (const Vec2 obstacle : obstacles_) room = std::min(room, distance(place, obstacle) - radius);
    return room - radius;
}

void TestDrive::look() {
    Observation picture = rig_->picture();
    const auto own = std::ranges::find(picture.robots, top_, &SeenRobot::id);
    seen_ = own != picture.robots.end();
    if (seen_) {
        last_top_ = std::exchange(own->pose, estimate.mount.body_pose(own->pose));
        last_seen_ = picture.time;
    }
    const Seconds before = tracker_.world().time;
    const Seconds elapsed = picture.time - before;
    if (elapsed < blind_limit * 1.1) period_ += (elapsed - period_) / 8;
    const World& world = tracker_.update(picture, [&](const RobotState& robot) -> std::optional<Motion> {
        if (!is_fitted || robot.id != top_ || elapsed > lost_limit) return std::nullopt;
        return after(robot, before, picture.time).motion;
    });
    obstacles_.clear();
    for (const RobotState& robot : world.robots) {
        if (robot.id == top_) {
            motion_ = static_cast<const Motion&>(robot);
        } else {
            obstacles_.push_back(robot.pose.position);
        }
    }
    for (const UnidentifiedRobot& robot : world.unidentified) {
        // For a frame or two, the robot's own top may be too blurred to be named.
        if (distance(robot.position, motion_.pose.position) > field_.robot_size) obstacles_.push_back(robot.position);
    }
    if (world.ball) obstacles_.push_back(world.ball->position);

    const bool follows_on = log_.samples.empty() || picture.time - log_.samples.back().time < blind_limit * 1.1;
    log_.samples.push_back({picture.time, last_top_, seen_ && follows_on && clearance(motion_.pose.position) > 0});
}

}  // namespace mirobridge::radio
