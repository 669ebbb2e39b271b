#pragma once

#include <optional>
#include <vector>

#include "core/world/field.hpp"
#include "vision/detect/detections.hpp"
#include "vision/geometry/camera_model.hpp"

namespace mirobridge::vision {

/// Makes one observation of what several cameras show.
///
/// Cameras do not fire together, so each sighting is first carried to the observation's time, at the speed that its
/// own camera saw. Where pictures overlap, a sighting counts for more the further it is from its picture's edge, so a
/// robot passes from one camera to the next without a step.
class ViewMerger {
public:
    ViewMerger(const std::vector<CameraModel>& cameras, const Field& field);

    /// Replaces what a camera shows.
    void update(std::size_t camera, const Detections& detections);
    /// Overwrites `observation`. Cameras whose last frame is further than `oldest` from `time` are left out.
    void merge(Seconds time, Seconds oldest, Observation& observation);

private:
    enum class Kind { named, unidentified, ball };

    struct TrackedObject {
        Kind kind = Kind::ball;
        RobotId id;
        Pose pose;
        double weight = 0;
        Vec2 velocity;
        double spin = 0;       ///< rad/s
        unsigned cameras = 0;  ///< a bit for each that shows it
    };

    struct CameraState {
        CameraModel camera;
        Seconds time{};
        std::vector<TrackedObject> things;
    };

    double weight_at(const CameraModel& camera, Vec2 place, Pixel pixel) const;
    void add_speed(TrackedObject& thing, Seconds elapsed) const;
    void absorb(const TrackedObject& thing);

    double robot_size_;
    std::vector<CameraState> views_;
    std::vector<TrackedObject> earlier_;
    std::vector<TrackedObject> sightings_;
    std::vector<TrackedObject> merged_;
};

}  // namespace mirobridge::vision
