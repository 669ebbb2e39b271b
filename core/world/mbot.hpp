#pragma once

#include "core/control/drive_model.hpp"
#include "core/world/scene.hpp"

namespace mirobridge {

/// An mBot measures a range no more often than this, so it is the cycle of a lab that has no camera.
inline constexpr Seconds mbot_period{1.0 / 30};

/// Makeblock's mBot, as it is sold.
inline SceneRobot mbot(RobotId id, const Pose& start) {
    return {id, start, RobotKind::mbot, {0.17, 0.13}, RangeFinder{}, LineFollower{}};
}

/// Typical, until it is calibrated: wheels of 64 mm at 200 rpm, twice their diameter apart.
inline DriveModel mbot_drive() {
    const WheelModel wheel{SpeedCurve::straight(0.75), SpeedCurve::straight(0.75), 0.12, Seconds(0.12)};
    return {.left = wheel, .right = wheel, .track = 0.128, .grip = 3};
}

}  // namespace mirobridge
