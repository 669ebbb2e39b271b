#pragma once

namespace mirobridge {

/// What a strategy can count on from one robot.
struct Limits {
    double speed = 1.2;       ///< m/s, of either wheel
    double acceleration = 3;  ///< m/s²
    double track = 0.07;      ///< m between the wheels
    double turn_gain = 10;    ///< rad/s for each radian off course that it answers without overshooting
};

}  // namespace mirobridge
