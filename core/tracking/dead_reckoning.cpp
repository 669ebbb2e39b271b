#include "core/tracking/dead_reckoning.hpp"

namespace mirobridge {

DeadReckoning::DeadReckoning(const DriveModel& model, Seconds delay, const SceneRobot& robot)
    : model_(model), delay_(delay), robot_(robot), motion_{robot.start} {}

void DeadReckoning::sent(Throttle throttle) {
    if (!time_) return;
    throttles_.forget_before(*time_);
    throttles_.add(*time_ + delay_, throttle);
}

const Pose& DeadReckoning::advance(Seconds now, const Readings& readings, const Scene& scene, const Field& field) {
    constexpr Seconds longest_gap{1};
    constexpr double settling_way = 0.1;  // m driven, in which most of an error across the line is made good
    const Vec2 before = motion_.pose.position;
    motion_ = driven(model_, motion_, loop_, throttles_, std::max(time_.value_or(now), now - longest_gap), now);
    time_ = now;
    Pose& pose = motion_.pose;
    if (robot_.line_follower && readings.line && (readings.line->left || readings.line->right) &&
        !scene.lines.empty()) {
        const Vec2 eyes = pose.to_field({robot_.line_follower->ahead, 0});
        const Vec2 miss = nearest_point(nearest_line(scene, eyes).stretch, eyes) - eyes;
        const double share = std::min(1.0, distance(before, pose.position) / settling_way);
        const double turn = std::atan(cross(pose.heading.direction(), miss) / settling_way);
        pose = {pose.position + miss * share, pose.heading + Angle::from_radians(turn * share)};
    }
    pose.position = clamp_to_field(field, pose.position, robot_.radius());
    return pose;
}

}  // namespace mirobridge
