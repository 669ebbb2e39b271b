#pragma once

namespace mirobridge {

/// What a strategy can count on from one robot.
struct Limits {
    double speed = 1.2;       ///< m/s, of either wheel
    double acceleration = 3;  ///< m/s²
    double track = 0.07;      ///< m between the wheels
    double turn_gain = 10;    ///< rad/s for each radian off course that it answers without overshooting

    // The most that its controller does, for predicting it. `acceleration` leaves some of this in hand.
    double hardest_acceleration = 3.75;  ///< m/s², on a straight
    double spin_acceleration = 160;      ///< rad/s², on the spot
    double cornering = 3.25;             ///< m/s² into a curve
    double response = 0.038;             ///< s, the time constant with which its wheels follow a small change
    double braking = 3.75;               ///< m/s², on a straight; with weak motors, far more than it speeds up by
};

}  // namespace mirobridge
