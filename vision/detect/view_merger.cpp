#include "vision/detect/view_merger.hpp"

#include <algorithm>

namespace mirobridge::vision {
namespace {

constexpr double fastest = 6;  ///< m/s; what seems to move faster is something else
constexpr Seconds longest_gap{0.1};

}  // namespace

ViewMerger::ViewMerger(const std::vector<CameraModel>& cameras, const Field& field) : robot_size_(field.robot_size) {
    for (const CameraModel& camera : cameras) views_.push_back({camera});
}

void ViewMerger::update(std::size_t camera, const Detections& detections) {
    CameraState& view = views_[camera];
    std::swap(view.things, earlier_);
    view.things.clear();
    for (const DetectedRobot& robot : detections.robots) {
        view.things.push_back({robot.number ? Kind::named : Kind::unidentified,
                               robot.number ? RobotId{robot.team, *robot.number} : RobotId{}, robot.pose,
                               weight_at(view.camera, robot.pose.position, robot.pixel)});
    }
    if (const std::optional<DetectedBall>& ball = detections.ball) {
        view.things.push_back({Kind::ball, {}, {ball->position}, weight_at(view.camera, ball->position, ball->pixel)});
    }
    for (TrackedObject& thing : view.things) {
        thing.cameras = 1U << camera;
        add_speed(thing, detections.time - view.time);
    }
    view.time = detections.time;
}

void ViewMerger::merge(Seconds time, Seconds oldest, Observation& observation) {
    sightings_.clear();
    for (const CameraState& view : views_) {
        const double ahead = (time - view.time).count();
        if (std::abs(ahead) > oldest.count()) continue;
        for (TrackedObject thing : view.things) {
            thing.pose = {thing.pose.position + thing.velocity * ahead,
                          thing.pose.heading + Angle::from_radians(thing.spin * ahead)};
            sightings_.push_back(thing);
        }
    }
    // The best sighting of each thing comes first, and decides what it is.
    std::ranges::sort(sightings_, {}, [](const TrackedObject& thing) { return std::pair(thing.kind, -thing.weight); });
    merged_.clear();
    for (const TrackedObject& thing : sightings_) absorb(thing);

    observation.time = time;
    observation.ball.reset();
    observation.robots.clear();
    observation.unidentified.clear();
    for (const TrackedObject& thing : merged_) {
        if (thing.kind == Kind::named) observation.robots.push_back({thing.id, thing.pose});
        if (thing.kind == Kind::unidentified) observation.unidentified.push_back(thing.pose.position);
        if (thing.kind == Kind::ball) observation.ball = thing.pose.position;
    }
}

/// Next to nothing for a top that the picture's edge may cut.
double ViewMerger::weight_at(const CameraModel& camera, Vec2 place, Pixel pixel) const {
    const double tops_inside = camera.inset(pixel) / (camera.pixels_a_metre(place) * robot_size_);
    return std::max(tops_inside - 0.75, 1e-3);
}

void ViewMerger::add_speed(TrackedObject& thing, Seconds elapsed) const {
    if (elapsed <= Seconds(0) || elapsed > longest_gap) return;
    // Strangers have no names, so a longer step than this may be from a neighbour.
    double nearest = thing.kind == Kind::unidentified ? 0.7 * robot_size_ : fastest * elapsed.count();
    for (const TrackedObject& before : earlier_) {
        const Vec2 step = thing.pose.position - before.pose.position;
        if (before.kind != thing.kind || before.id != thing.id || length(step) >= nearest) continue;
        nearest = length(step);
        thing.velocity = step / elapsed.count();
        thing.spin = (thing.pose.heading - before.pose.heading).radians() / elapsed.count();
    }
}

void ViewMerger::absorb(const TrackedObject& thing) {
    const auto is_same_name = [&](const TrackedObject& other) {
        return thing.kind != Kind::unidentified && other.kind == thing.kind && other.id == thing.id;
    };
    // Two robots cannot stand in one place, whatever two cameras call them.
    const auto is_same_place = [&](const TrackedObject& other) {
        return (other.cameras & thing.cameras) == 0 && (other.kind == Kind::ball) == (thing.kind == Kind::ball) &&
               distance(other.pose.position, thing.pose.position) < 0.75 * robot_size_;
    };
    const auto known = std::ranges::find_if(merged_, is_same_place);
    if (known == merged_.end()) {
        if (std::ranges::none_of(merged_, is_same_name)) merged_.push_back(thing);
        return;
    }
    known->cameras |= thing.cameras;
    if (known->kind != thing.kind || known->id != thing.id) return;
    known->weight += thing.weight;
    const double share = thing.weight / known->weight;
    Pose& pose = known->pose;
    pose.position += (thing.pose.position - pose.position) * share;
    if (const Angle turn = thing.pose.heading - pose.heading; turn.size() < pi / 4) {
        pose.heading = pose.heading + Angle::from_radians(turn.radians() * share);
    }
}

}  // namespace mirobridge::vision
