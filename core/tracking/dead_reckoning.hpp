#pragma once

#include "core/control/throttle_history.hpp"
#include "core/world/field.hpp"
#include "core/world/scene.hpp"

namespace mirobridge {

/// Guesses where a robot is that no camera sees, from what it was told to do. The guess drifts, except that a robot
/// whose eyes are on a line is drawn toward the nearest line of the scene.
class DeadReckoning {
public:
    DeadReckoning(const DriveModel& model, Seconds delay, const SceneRobot& robot);

    void start_from(const Pose& pose) { motion_ = {pose}; }
    /// The throttle that was sent at the time of the last `advance`.
    void sent(Throttle throttle);
    const Pose& advance(Seconds now, const Readings& readings, const Scene& scene, const Field& field);

private:
    DriveModel model_;
    Seconds delay_;
    SceneRobot robot_;
    Motion motion_;
    SpeedLoopState loop_;
    ThrottleHistory throttles_;
    std::optional<Seconds> time_;
};

}  // namespace mirobridge
